"""Counting codes, choosing and judging guesses, and pairing a Swiss.

This runs in worker processes, never in a server's own.
"""

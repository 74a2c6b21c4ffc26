"""Counting codes, choosing guesses and judging them. This runs in worker processes, never in a server's own."""

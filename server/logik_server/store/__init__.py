"""The log of every match, and what is derived from it.

An operation is an `async def` that takes a `Transaction`. `Store.read` and `Store.write` run it.
"""

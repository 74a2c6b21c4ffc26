"""The log of every match, the players, and group commit. A feature's own tables and SQL are with that feature.

An operation is an `async def` that takes a `Transaction`. `Store.read` and `Store.write` run it.
"""

"""Making a row on a board, in the browser and in the full screen: pure functions of an `Entry`, with no clock in them.

`keys.step` takes a key, `edits` has what a tap does, and `turns` keeps the entry in step with the match.
"""

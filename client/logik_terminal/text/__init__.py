"""Matches, lists and lengths of time in words, for line mode and the full screen alike."""

from collections.abc import Callable

Reporter = Callable[[str], None]
"""Shows the player one line, in whatever way the screen at hand does that."""

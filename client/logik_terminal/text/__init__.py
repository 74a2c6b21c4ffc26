"""Matches, lists and lengths of time in words, for line mode and the full screen alike."""

"""How a match is found to play or to watch, for line mode and the full screen alike."""

"""What the host's commands and the player's have in common, so that neither side imports the other for it."""

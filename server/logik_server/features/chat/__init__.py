"""Chat in a match."""

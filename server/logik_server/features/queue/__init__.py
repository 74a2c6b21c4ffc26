"""The queue, which pairs players who want the same settings."""

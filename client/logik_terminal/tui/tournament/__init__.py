"""A tournament in the full screen."""

"""What a host can choose, and the errors for a choice that cannot work."""

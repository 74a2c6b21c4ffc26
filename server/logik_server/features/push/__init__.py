"""Web push, for a player who has no page in sight."""

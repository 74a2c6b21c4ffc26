"""What waits for a player, and the news that it has changed."""

"""What a player can do with nobody else there: the ladder, the daily code, a row played again, and their progress."""

"""Who the player is: saved tokens, signing in, and servers' passwords."""

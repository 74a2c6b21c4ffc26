"""What a host does to players, and what players send to the host."""

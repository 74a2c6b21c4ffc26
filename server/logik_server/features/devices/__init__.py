"""A player's devices, each with a token of its own, and the codes that add one."""

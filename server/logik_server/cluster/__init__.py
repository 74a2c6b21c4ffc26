"""Several nodes on one store: the bus between them, what they say on it, and keeping in step."""

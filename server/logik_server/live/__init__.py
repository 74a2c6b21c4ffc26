"""Matches while they run: their commands in order, their clocks, their audiences and the queue."""

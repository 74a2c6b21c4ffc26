"""What any server process needs, whatever its game: time, background tasks, a log, metrics and token buckets."""

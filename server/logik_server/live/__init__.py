"""What every feature stands on: matches in memory, their viewers, deadlines and play time."""

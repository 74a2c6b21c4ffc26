"""The game as a pure function. Time, salts and drawn codes are passed in; nothing here does I/O."""

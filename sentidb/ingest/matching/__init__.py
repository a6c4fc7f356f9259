"""Which stored review a row is, and what becomes of it."""

"""Base lexicons, lexicon versions and schedules."""

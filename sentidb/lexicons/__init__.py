"""Base lexicons, their adaptation to a corpus, versions and schedules."""

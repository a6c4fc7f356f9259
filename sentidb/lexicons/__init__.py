"""Base lexicons, their adaptation to a corpus and versions."""

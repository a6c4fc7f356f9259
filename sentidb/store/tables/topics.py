"""Topics: users' groups of nouns."""

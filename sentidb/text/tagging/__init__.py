"""Tags from a spaCy model: by our own arithmetic if its shape allows, else by spaCy."""

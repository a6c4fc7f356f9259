"""Which column holds the text, the rating and the rest."""

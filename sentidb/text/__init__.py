"""Text to sentences, tokens, tags, lemmas, negation and adjective-noun pairs."""

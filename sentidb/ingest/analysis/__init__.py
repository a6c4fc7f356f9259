"""Reviews to rows of sentences and documents, and their counts."""

"""From what the finder reads in a text, and what the review around it adds, to stored opinions."""

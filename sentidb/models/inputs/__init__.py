"""What classifiers read: stored reviews and newly given texts, in one shape."""

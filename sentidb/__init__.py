"""A sentiment database."""

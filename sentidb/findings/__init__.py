"""Findings in plain sentences, and the report that holds them."""

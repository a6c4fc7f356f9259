"""Suggesting topics: groups of aspects and expressions that mean one thing."""

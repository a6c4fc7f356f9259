"""Paths to sources of bytes and text: folders, archives and compression."""

"""From a query to counts, hits and collocates."""

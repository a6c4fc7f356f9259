"""Sources to tables: numbered rows of JSON values, whatever the format."""

"""The embedded server, connections, tables and migration."""

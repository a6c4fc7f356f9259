"""The questions. Each function marked `@question` in a module of this folder becomes a verb, a command and a route."""

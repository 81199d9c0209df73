"""A real site under load. `__main__.py` has the command, and docs/capacity.md the figures."""

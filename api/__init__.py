"""Version 1 of the HTTP API. It translates to and from the services, and has no rules."""

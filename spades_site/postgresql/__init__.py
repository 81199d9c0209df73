"""Django's PostgreSQL backend, with a pool that recovers promptly when the server restarts."""

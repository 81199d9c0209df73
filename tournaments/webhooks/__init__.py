"""Pushing a club's standings to other servers: signed, tried again, and logged."""

"""Directing online play: its settings, calls from the tables, and rulings on games."""

"""Tournaments, their stages and their entries: all that is settled before anything is drawn."""

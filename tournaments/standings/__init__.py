"""Standings, counted by a task and stored as finished JSON."""

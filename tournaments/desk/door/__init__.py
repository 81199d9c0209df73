"""Letting people in: the Registration tab before the day, and the Door tab on it."""

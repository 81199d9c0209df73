"""Schedules: when their events fall, making them, and changing a schedule."""

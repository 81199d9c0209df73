"""Ratings and players' records, all derived from confirmed results.

`reading` turns results into performances, `replaying` rates those in order, and `updating` says
when either is owed. `records` and `boards` are what visitors are shown.
"""

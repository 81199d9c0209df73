"""Running a tournament: the draw, results and corrections, and online tables.

Every service here has the same shape. It takes the tournament's lock, reads the facts (`state`),
stores a new fact, and calls `settle`, which rewrites everything that follows from the facts.
"""

"""Ladders. `replay` has the rules, and `counting` gives it the stored facts."""

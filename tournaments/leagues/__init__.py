"""Leagues: seasons, divisions and teams, and the arranging of their fixtures.

A division's season is a tournament and a fixture is one of its matches, so neither results nor
standings are stored here.
"""

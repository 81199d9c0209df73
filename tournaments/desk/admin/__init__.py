"""The admin's lists. Each opens a page of our own, which writes through a service."""

from tournaments.desk.admin import accounts, clubs, members, ratings, rule_sets, tournaments

__all__ = ["accounts", "clubs", "members", "ratings", "rule_sets", "tournaments"]

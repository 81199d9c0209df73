"""Leagues in the admin: settings, teams, making and closing seasons, and moving fixtures."""

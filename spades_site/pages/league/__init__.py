"""The public pages of leagues: tables, fixtures and teams, and what captains do on them."""

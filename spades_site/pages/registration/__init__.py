"""A player's way into a tournament: the page to share, an invitation, and their own status."""

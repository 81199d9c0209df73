"""The pages for a tournament in play."""

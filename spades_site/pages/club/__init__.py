"""Where a club's players meet between events. `page` shows it, and `actions` changes it."""

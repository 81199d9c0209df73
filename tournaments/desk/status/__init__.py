"""How the running site is doing: `vitals` measures it, and `page` shows it to the site's owner."""

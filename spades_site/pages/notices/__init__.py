"""The inbox, what a player chooses about notices, and the pages that links in mail open."""

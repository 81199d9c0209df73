"""Series: their settings, and their tables."""

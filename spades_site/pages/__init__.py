"""The public and players' pages, with their static files. Views here only translate."""

"""Setting a tournament up: its settings, format, rules and entries."""

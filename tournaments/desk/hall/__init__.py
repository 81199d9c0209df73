"""The organizer's side of real tables: the Tables tab, and the round clock's buttons."""

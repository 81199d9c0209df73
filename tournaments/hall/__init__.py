"""An evening at real tables: the room, its tables' cards, scorecards and the round clock.

`room` arranges the tables that `matches.tables` then hands out. `table_cards` and `sides` say who
may write on a scorecard, `scorecards` writes and reports it, and `presenting` shows it.
"""

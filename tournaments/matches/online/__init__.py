"""Matches played online, with nobody in charge.

`tables` opens and closes a match's games by the event's `settings`. `absences` says what is to be
done about empty seats and when, `no_shows` does it, and `offers` lets a substitute take a seat.
`counting` turns finished games into results, and `directing` is what an organizer can overrule.
`summons`, `forecast` and `live` are read by players and spectators.
"""

from tournaments.matches.online.tables import close_tables

__all__ = ["close_tables"]

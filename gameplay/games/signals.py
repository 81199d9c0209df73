"""News of a game, sent once the change has been committed. Each carries `game_id`."""

from django.dispatch import Signal

game_started = Signal()

# Played to its end, awarded or conceded. An abandoned game sends only `game_changed`.
game_finished = Signal()

# The log grew. Also carries `seq`, the number of its last entry.
game_changed = Signal()

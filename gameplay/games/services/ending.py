from ..draft import Draft, change
from ..models import Game, LogEntry


def abandon_game(*, game: Game, reason: str) -> None:
    """Stops a game with no result. One that is already over stays as it is."""

    def decide(draft: Draft) -> None:
        if not draft.snapshot.is_over:
            draft.add(LogEntry.Kind.ABANDONED, data={"reason": reason})

    game.status = change(game.pk, decide).status

"""Noting a change that belongs to no tournament."""

from tournaments.players.models import ClubLine, Player


def log_change(club_id: int | None, by: Player | None, summary: str) -> None:
    """With no club, the line is about the site. Leave contact details and secrets out of it."""
    ClubLine.objects.create(club_id=club_id, actor=by, summary=summary)

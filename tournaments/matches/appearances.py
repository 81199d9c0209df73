"""Who sits on each side of a match."""

from tournaments.matches.models import Appearance, Match, Side
from tournaments.players.models import Player

# What `expected_players` reads.
PLAYERS = ("sides__members__entry__places__player", "substitutions__player")


def expected_players(match: Match, side: Side) -> list[Player]:
    """Its entries' players, with any substitutes in their places."""
    substitutes = {each.replaced_id: each.player for each in match.substitutions.all()}
    entered = [player for member in side.members.all() for player in member.entry.players]
    return [substitutes.get(player.pk, player) for player in entered]


def expected_lineup(match_id: int) -> list[tuple[Side, list[Player]]]:
    match = Match.objects.prefetch_related(*PLAYERS).get(pk=match_id)
    return [(side, expected_players(match, side)) for side in match.sides.all()]


def save_appearances(lineup: list[tuple[Side, list[Player]]], *, live: bool) -> None:
    Appearance.objects.filter(side__in=[side for side, _players in lineup]).delete()
    Appearance.objects.bulk_create(
        Appearance(side=side, player=player, position=position, live=live)
        for side, players in lineup
        for position, player in enumerate(players)
    )


def pin(match: Match) -> None:
    """Fix the match's entries and players as they are now."""
    if not Appearance.objects.filter(side__match=match).exists():
        save_appearances(expected_lineup(match.pk), live=False)
    Match.objects.filter(pk=match.pk).update(pinned=True)


def side_of(player: Player, match: Match) -> int | None:
    played = Appearance.objects.filter(side__match=match)
    if played.exists():
        return played.filter(player=player).values_list("side__index", flat=True).first()
    return next((side.index for side, on_it in expected_lineup(match.pk) if player in on_it), None)

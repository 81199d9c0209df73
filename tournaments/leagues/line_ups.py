"""Who of a squad plays one fixture."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict
from tournaments.events.models import Entry
from tournaments.leagues import fixtures
from tournaments.leagues.fixtures import Fixture
from tournaments.leagues.models import Team
from tournaments.leagues.squads import chosen_from
from tournaments.matches.cards import match_cards
from tournaments.matches.substitutes import give_seat
from tournaments.notices.kinds import Kind
from tournaments.notices.sending import notify
from tournaments.players.models import Player
from tournaments.players.sanctions import barred_from


def candidates(fixture: Fixture, team: Team) -> list[Player]:
    """The squad, with anyone else who is down to play for it."""
    return list(dict.fromkeys([*team.players, *fixture.side_of(team).players]))


def due_elsewhere(fixture: Fixture) -> set[Player]:
    """Those who are down for another of the league's fixtures at about the same time."""
    near = fixtures.around(fixture.league, fixture.match.starts_at or fixture.default_time)
    cards = match_cards(near.exclude(pk=fixture.id))
    return {player for card in cards for side in card.sides for player in side.players}


@transaction.atomic
def name_line_up(
    *, fixture: Fixture, player_ids: Sequence[int], by: Player, team_id: int | None = None
) -> None:
    tournament, fixture, team = fixtures.lock_for_team(fixture, by, team_id)
    fixtures.require_ready(fixture)
    side = fixture.side_of(team)
    wanted = chosen_from(candidates(fixture, team), player_ids, len(side.players), field="players")
    coming = [player for player in wanted if player not in side.players]
    _require_available(fixture, coming)
    regulars = Entry.objects.get(pk=side.entries[0]).players
    seated = dict(zip(regulars, side.players, strict=True))
    staying = [seated[each] for each in regulars if each not in wanted and seated[each] in wanted]
    spare = iter(player for player in wanted if player not in regulars and player not in staying)
    # Regulars take their own seats back first, which frees whoever sat there for another.
    for regular in sorted(regulars, key=lambda player: player not in wanted):
        if regular in wanted and seated[regular] != regular:
            give_seat(tournament, fixture.match, seated[regular], regular, by)
        elif regular not in wanted and seated[regular] not in staying:
            give_seat(tournament, fixture.match, seated[regular], next(spare), by)
    asked = fixture.match.seat_requests.filter(team=team)
    asked.filter(taken_by=None).exclude(replaced__in=wanted).delete()
    asked.exclude(taken_by=None).exclude(taken_by__in=wanted).delete()
    # Those who come in are told that their match is set, as any match's players are.
    notify(
        to=set(side.players) - {*wanted, by},
        kind=Kind.MATCH_SET,
        club=fixture.league.club,
        subject=_("You are not needed for %s") % fixture,
        path=fixture.get_absolute_url(),
        at=fixture.match.starts_at,
    )


def _require_available(fixture: Fixture, players: list[Player]) -> None:
    here = {player for side in fixture.card.sides for player in side.players}
    busy = due_elsewhere(fixture) | here
    barred = set(barred_from(fixture.league.club_id))
    for player in players:
        if player in busy:
            raise Conflict(_("%s is down to play for another team at that time.") % player.name)
        if player.pk in barred:
            raise Conflict(_("%s may not play at the club just now.") % player.name)

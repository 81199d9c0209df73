"""Opening and closing the online tables of matches."""

from collections.abc import Collection

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.games.models import Game
from gameplay.games.services import SeatPlan, abandon_game, create_game, hand_to_bot
from tournaments.events.models import Tournament
from tournaments.events.people import People, Who
from tournaments.formats import FORMATS
from tournaments.formats.model import Plan
from tournaments.matches.appearances import expected_lineup, save_appearances
from tournaments.matches.claims import table_rules
from tournaments.matches.models import (
    Appearance,
    Match,
    MatchGame,
    OnlineSettings,
    Side,
    Substitution,
)
from tournaments.players.models import Player

FILLER_BOT = "standard"


def due_to_open() -> QuerySet[Match]:
    """Called online matches that have no game going, and no player who is at another table."""
    going = MatchGame.objects.filter(match=OuterRef("pk"), state=MatchGame.State.OPEN)
    elsewhere = Appearance.objects.filter(live=True).exclude(side__match=OuterRef("pk"))
    this_match = OuterRef(OuterRef("pk"))
    replaced = Substitution.objects.filter(match=this_match, replaced=OuterRef("player"))
    entered = elsewhere.filter(
        ~Exists(replaced), player__places__entry__sides__match=OuterRef("pk")
    )
    substitutes = elsewhere.filter(player__substitutions__match=OuterRef("pk"))
    seated = Appearance.objects.filter(side__match=OuterRef("pk"), live=True)
    held = OnlineSettings.objects.filter(tournament=OuterRef("tournament"), paused=True)
    return Match.objects.filter(
        Q(starts_at=None) | Q(starts_at__lte=timezone.now()),
        ~Exists(going),
        ~Exists(held),
        Exists(seated) | (~Exists(entered) & ~Exists(substitutes)),
        called=True,
        status__in=[Match.Status.READY, Match.Status.PLAYING],
        tournament__status=Tournament.Status.RUNNING,
        tournament__venue=Tournament.Venue.ONLINE,
    )


def open_table(tournament: Tournament, plan: Plan, match: Match, terms: OnlineSettings) -> bool:
    """Open the match's next game, unless one of its players is in a match somewhere else."""
    earlier = list(match.games.filter(state=MatchGame.State.COUNTED))
    forfeits, excused = (earlier[-1].forfeits, earlier[-1].excused) if earlier else ([], [])
    if match.pinned:
        forfeits = sorted({*forfeits, *withdrawn_sides(match)})
    try:
        with transaction.atomic():
            lineup = _seat_players(tournament, match, forfeits)
    except IntegrityError:
        return False
    rules = table_rules(plan, match.round.rule_set)
    seats = {
        seat: bot_in_place_of(player.name, terms)
        if side.index in forfeits
        else SeatPlan(player.name, player.pk, player.bot_level or None)
        for side, players in lineup
        for seat, player in zip(rules.side_seats[side.index], players, strict=True)
    }
    same_deals = FORMATS[plan.format].same_deals
    game = create_game(
        rules=rules,
        seats=[seats[seat] for seat in sorted(seats)],
        kind=Game.Kind.MATCH,
        side_names=[_name(side, players) for side, players in lineup],
        seed=bytes(match.round.deal_seed or b"") or None,
        use_nonces=not same_deals,
        # The draw shares side 0 out evenly, and with it the first deal.
        first_dealer=(match.round.number - 1 if same_deals else len(earlier)) % rules.seats,
        turn_seconds=terms.turn_seconds,
        bank_seconds=terms.bank_seconds,
        stand_in_level=terms.stand_in,
    )
    MatchGame.objects.create(match=match, game=game, forfeits=forfeits, excused=excused)
    for index, seat in seats.items():
        if seat.player_id in excused:
            hand_to_bot(game=game, seat=index, by=None)
    return True


def bot_in_place_of(name: str, terms: OnlineSettings) -> SeatPlan:
    """For a side that has forfeited at a table where others play on."""
    return SeatPlan(_("Bot for %s") % name, bot_level=terms.stand_in)


def withdrawn_sides(match: Match) -> set[int]:
    """A match of three or four sides that has begun keeps an entry that leaves the event."""
    gone = match.sides.filter(entries__withdrawn_in__isnull=False)
    return set(gone.values_list("index", flat=True))


def open_games(tournament: Tournament | int) -> QuerySet[MatchGame]:
    """The event's games that are not over."""
    return MatchGame.objects.filter(
        match__tournament=tournament, state=MatchGame.State.OPEN, game__status__in=Game.OPEN
    ).select_related("game", "match")


def close_tables(match_ids: Collection[int]) -> None:
    """Stop these matches' games, and free their players for other matches."""
    if not match_ids:
        return
    going = MatchGame.objects.filter(match__in=match_ids, state=MatchGame.State.OPEN)
    for link in going.select_related("game"):
        abandon_game(game=link.game, reason=_("The match was decided or changed elsewhere."))
    going.update(state=MatchGame.State.DROPPED)
    seated = Appearance.objects.filter(side__match__in=match_ids)
    seated.filter(side__match__pinned=False).delete()
    seated.update(live=False)


def _seat_players(
    tournament: Tournament, match: Match, forfeits: Collection[int]
) -> list[tuple[Side, list[Player]]]:
    seated = Appearance.objects.filter(side__match=match)
    if seated.exclude(side__index__in=forfeits).update(live=True):
        seated.filter(side__index__in=forfeits).update(live=False)
        sides = match.sides.prefetch_related("appearances__player", "members__entry")
        return [(side, [each.player for each in side.appearances.all()]) for side in sides]
    lineup = expected_lineup(match.pk)
    if any(side.bots for side, _players in lineup):
        people = People(tournament.club, recognise=False)
        for side, players in lineup:
            players += [people.find(Who(bot=FILLER_BOT)) for _seat in range(side.bots)]
        people.save()
    save_appearances(lineup, live=True)
    return lineup


def _name(side: Side, players: list[Player]) -> str:
    entries = [member.entry.name for member in side.members.all()]
    fillers = [player.name for player in players[len(players) - side.bots :]]
    return " & ".join(entries + fillers)

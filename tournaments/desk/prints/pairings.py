"""Who plays where: by name, for those looking for their table, or by table, for the desk."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Q, prefetch_related_objects
from django.utils.translation import gettext as _

from tournaments.desk.prints.order import Context, NothingToPrint, Order
from tournaments.desk.unseated import awaiting_opponents, open_queue, sitting_out
from tournaments.events.models import Entry, Stage, Tournament
from tournaments.formats import FORMATS
from tournaments.matches.cards import MatchCard, SideCard, match_cards
from tournaments.matches.models import Match, Round
from tournaments.players.name_keys import sort_key


@dataclass(frozen=True, slots=True)
class Pairing:
    name: str
    # The table, or why there is none.
    where: str
    seated: bool
    # The team of a player, or the players of a team.
    detail: str = ""
    partner: str = ""
    opponents: str = ""


def pairings(order: Order) -> Context:
    cards = ordered_cards(order)
    context: Context = {"subject": rounds_named(cards)}
    if order.choice("by") == "table":
        rows = [(where(card), card) for card in by_table(cards)]
        return context | {"tables": rows, "sides": range(order.tournament.rule_set.sides)}
    idle = without_a_match(order.tournament, None if order.round else order.current_stage, cards)
    found = (by_player if order.choice("by") == "player" else by_entry)(cards, idle)
    return context | {"pairings": found, "partners": any(each.partner for each in found)}


def ordered_cards(order: Order) -> list[MatchCard]:
    cards = round_cards(order.round) if order.round else current_cards(order.tournament)
    if not cards:
        raise NothingToPrint(_("No match is waiting to be played. Draw a round, or choose one."))
    return cards


def round_cards(chosen: Round) -> list[MatchCard]:
    return match_cards(chosen.matches.exclude(key="").exclude(status=Match.Status.VOID))


def current_cards(tournament: Tournament) -> list[MatchCard]:
    """The matches at a table or in line for one, and the walkovers of anyone not in those."""
    due = Q(called=True) | Q(place_in_line__isnull=False)
    cards = match_cards(tournament.matches.filter(due, status__in=Match.OPEN))
    busy = {entry for card in cards for side in card.sides for entry in side.entries}
    walkovers = tournament.matches.exclude(key="").filter(
        round__in={card.match.round_id for card in cards}, walkover__isnull=False
    )
    gone = set(tournament.entries.exclude(status=Entry.Status.ACTIVE).values_list("pk", flat=True))
    for card in match_cards(walkovers):
        resting = {entry for side in card.sides for entry in side.entries} - gone
        if resting and not resting & busy:
            cards.append(card)
            busy |= resting
    return cards


def without_a_match(
    tournament: Tournament, stage: Stage | None, cards: Sequence[MatchCard]
) -> dict[Entry, str]:
    """Each entry that would look for its name in vain, with why.

    `stage` is given when the cards are its matches to play now, and not some chosen round.
    """
    if queue := open_queue(tournament, stage):
        found = dict.fromkeys(queue.waiting, _("Waiting"))
        found |= dict.fromkeys(queue.resting, _("Resting"))
    elif stage and FORMATS[stage.format].elimination:
        found = dict.fromkeys(awaiting_opponents(stage), _("Waiting"))
    else:
        found = dict.fromkeys(sitting_out([card.match for card in cards]), _("Sits out"))
    listed = {entry for card in cards for side in card.sides for entry in side.entries}
    return {entry: why for entry, why in found.items() if entry.pk not in listed}


def rounds_named(cards: Sequence[MatchCard]) -> str:
    names = list(dict.fromkeys(card.match.round.name for card in cards))
    return " · ".join(names) if len(names) <= 2 else _("Matches in play")


def by_table(cards: Iterable[MatchCard]) -> list[MatchCard]:
    def place(card: MatchCard) -> tuple[int, int]:
        match = card.match
        return (0, match.table.number) if match.table else (1, match.place_in_line or 0)

    return sorted((card for card in cards if not card.is_bye), key=place)


def by_entry(cards: Iterable[MatchCard], idle: Mapping[Entry, str]) -> list[Pairing]:
    found = [Pairing(entry.name, why, seated=False) for entry, why in idle.items()]
    for card in cards:
        for side in card.sides:
            # Where partners rotate, a side is two entries.
            ids, stored = side.entries, card.match.sides.all()
            names = [m.entry.name for s in stored for m in s.members.all() if m.entry_id in ids]
            players = " & ".join(player.name for player in side.players)
            for index, name in enumerate(names):
                partner = " & ".join(names[:index] + names[index + 1 :])
                detail = "" if partner or players == name else players
                found.append(_pairing(card, side, name, detail, partner))
    return _alphabetical(found)


def by_player(cards: Iterable[MatchCard], idle: Mapping[Entry, str]) -> list[Pairing]:
    prefetch_related_objects(list(idle), "places__player")
    found = [
        Pairing(player.name, why, False, "" if entry.name == player.name else entry.name)
        for entry, why in idle.items()
        for player in entry.players
        if not player.is_bot
    ]
    found += (
        _pairing(card, side, player.name, "" if side.name == player.name else side.name)
        for card in cards
        for side in card.sides
        for player in side.players
        if not player.is_bot
    )
    return _alphabetical(found)


def _alphabetical(found: Iterable[Pairing]) -> list[Pairing]:
    return sorted(found, key=lambda pairing: sort_key(pairing.name))


def where(card: MatchCard) -> str:
    match = card.match
    if card.is_bye:
        return _("Bye")
    if card.result and card.result.forfeits:
        return _("Forfeit")
    if match.table:
        return str(match.table)
    if match.place_in_line:
        return _("No. %d in line") % match.place_in_line
    if card.result:
        return _("Played")
    return _("Online") if match.called else _("To be called")


def _pairing(card: MatchCard, side: SideCard, name: str, detail: str, partner: str = "") -> Pairing:
    opponents = ", ".join(other.name for other in card.sides if other is not side)
    if card.result and card.result.forfeits:
        outcome = _("Forfeited") if side.index in card.result.forfeits else _("Won by forfeit")
        return Pairing(name, outcome, False, detail, partner, opponents)
    seated = card.match.table is not None and not card.is_bye
    return Pairing(name, where(card), seated, detail, partner, opponents)

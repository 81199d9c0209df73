"""A knock-out's picture, as planned or as it is being played."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournaments import formats
from tournaments.events.models import Stage
from tournaments.formats import model
from tournaments.formats.double_elimination import RESET
from tournaments.formats.model import Bracket
from tournaments.matches.cards import MatchCard, SideCard, match_cards
from tournaments.matches.models import Match
from tournaments.standings.pictures.bracket_layout import Box, Half, Line, lay_out
from tournaments.standings.pictures.bracket_window import (
    Spot,
    Window,
    choose_window,
    first_round_that_fits,
)


@dataclass(frozen=True, slots=True)
class BracketPicture:
    halves: list[Half]
    window: Window
    planned: bool


def planned_bracket(plan: model.Plan, entrants: int) -> BracketPicture | None:
    """The shape of a stage before anyone is in it: "Seed 1", "Winner of match 3".

    It needs no database. None unless the format is an elimination and two or more enter. Of a
    field beyond 128, only the later rounds are drawn. The plan must have passed `check_plans`.
    """
    if not formats.FORMATS[plan.format].elimination or entrants < 2:
        return None
    stage = model.Stage(plan, tuple(model.Entrant(n, n) for n in range(1, entrants + 1)))
    stage = replace(stage, fixtures=formats.draw(stage))
    titles, numbers = formats.fixture_titles(stage), formats.match_numbers(stage)
    labels, lineups = formats.source_labels(stage), formats.resolve(stage)
    spots = [Spot(f.key, f.round, f.bracket or "", titles[f.key]) for f in stage.fixtures]
    window = choose_window(spots, first_round_that_fits(spots))

    def line(source: model.Source, side: tuple[int, ...] | None) -> Line:
        if side is None:
            return Line(labels[source])
        return Line(_("Seed %d") % side[0], known=True) if side else Line(_("Bye"))

    boxes = [
        Box(
            *spot,
            caption=_caption(spot, numbers[spot.key]),
            lines=list(map(line, fixture.sources, lineups[spot.key].sides)),
            feeds=[(s.fixture, s.place) for s in fixture.sources if isinstance(s, model.Placed)],
            status=_("If needed") if spot.key == RESET else "",
            unplayed=lineups[spot.key].state in (formats.State.DONE, formats.State.VOID),
        )
        for spot, fixture in zip(spots, stage.fixtures, strict=True)
        if spot.key in window.keys
    ]
    return BracketPicture(lay_out(boxes, double=_is_double(spots)), window, planned=True)


def played_bracket(
    stage: Stage,
    *,
    first_round: int | None = None,
    section: int | None = None,
    entry: int | None = None,
) -> BracketPicture:
    """A field beyond 128 is drawn in sections. Unless one is named, it is the one with `entry`."""
    matches = Match.objects.filter(round__stage=stage, playoff=False).exclude(key="")
    spots = [Spot(*row) for row in matches.values_list("key", "round__number", "bracket", "title")]
    around = ""
    if entry:
        own = matches.filter(sides__entries=entry, round__number__gte=first_round or 1)
        around = own.values_list("key", flat=True).first() or ""
    window = choose_window(spots, first_round or 1, section, around)
    seeds = dict(stage.starters.values_list("entry", "seed"))
    boxes = [_box(card, seeds) for card in match_cards(matches.filter(key__in=window.keys))]
    return BracketPicture(lay_out(boxes, double=_is_double(spots)), window, planned=False)


def played_boxes(stage: Stage) -> list[Box]:
    """Every match, however large the field, for `bracket_parts` to cut up."""
    matches = Match.objects.filter(round__stage=stage, playoff=False).exclude(key="")
    seeds = dict(stage.starters.values_list("entry", "seed"))
    return [_box(card, seeds) for card in match_cards(matches)]


def _box(card: MatchCard, seeds: dict[int, int]) -> Box:
    match = card.match
    spot = Spot(match.key, match.round.number, match.bracket, match.title)
    # A bye's card leaves out the empty sides, which the picture still joins up.
    sides = list(match.sides.all())
    feeds = [(side.from_match, side.from_place) for side in sides if side.from_place]
    replay = match.key == RESET
    lines = [_line(card, side, seeds) for side in card.sides]
    status = _status(card)
    if replay and match.status == Match.Status.VOID:
        lines, status = [Line("–")] * len(sides), _("Not needed")
    elif replay and match.status == Match.Status.WAITING:
        status = _("If needed")
    return Box(
        *spot,
        caption=_caption(spot, match.number or 0),
        lines=lines + [Line(_("Bye"))] * (len(sides) - len(lines)),
        feeds=feeds,
        status=status,
        live=match.status == Match.Status.PLAYING,
        unplayed=card.is_bye or match.status == Match.Status.VOID,
        match_id=card.id,
    )


def _line(card: MatchCard, side: SideCard, seeds: dict[int, int]) -> Line:
    score = "" if side.score is None else str(side.score)
    return Line(
        name=side.name,
        known=bool(side.entries),
        entries=side.entries,
        seed=seeds.get(side.entries[0]) if side.entries else None,
        score=_("F") if side.forfeited else score,
        won=side.place == 1 and not card.is_bye,
    )


def _status(card: MatchCard) -> str:
    match = card.match
    if match.status == Match.Status.PLAYING:
        return _("Live")
    if match.status in (Match.Status.REPORTED, Match.Status.DISPUTED):
        return match.get_status_display()
    if card.result and card.result.forfeits:
        return _("Forfeit")
    return str(match.table) if match.called and match.table else ""


def _caption(spot: Spot, number: int) -> str:
    name = _("Match %d") % number
    return f"{name} · {spot.title}" if spot.bracket == Bracket.THIRD_PLACE else name


def _is_double(spots: list[Spot]) -> bool:
    return any(spot.bracket == Bracket.LOSERS for spot in spots)

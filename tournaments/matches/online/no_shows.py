"""Carrying out the steps that have fallen due at tables with people missing or withdrawn."""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.games import store
from gameplay.games.services import abandon_game, award_game, hand_to_bot, replace_player
from gameplay.refusals import Conflict
from tournaments.events.changes import record
from tournaments.events.models import Tournament
from tournaments.matches.models import Appearance, MatchGame, OnlineSettings
from tournaments.matches.online.absences import Measure, ShortTable, short_tables
from tournaments.matches.online.counting import outcome_by_forfeit
from tournaments.matches.online.settings import settings_of
from tournaments.matches.online.tables import bot_in_place_of, withdrawn_sides


def deal_with_absences(tournament: Tournament, most: int) -> int:
    """In a locked tournament. Gives the number of tables dealt with."""
    _unseat_the_withdrawn(tournament)
    tables = short_tables(MatchGame.objects.filter(match__tournament=tournament))
    due = [table for table in tables if table.steps_due()][:most]
    lines = []
    for table in due:
        # A game moves without the tournament's lock, so it may have ended a moment ago.
        with suppress(Conflict), transaction.atomic():
            lines += _carry_out(table)
    if lines:
        record(tournament, None, *lines)
    return len(due)


def _carry_out(table: ShortTable) -> list[str]:
    link, steps = table.link, table.steps_due()
    if sides := {step.side for step in steps if step.measure is Measure.FORFEIT}:
        return [_forfeit(link, table.terms, sides, _("Forfeited for absence: %s."))]
    lines = []
    for step in steps:
        assert step.seat is not None
        if step.measure is Measure.OFFER:
            assert step.seat.player_id is not None
            link.offers.create(seat=step.seat.index, absent_id=step.seat.player_id)
            sentence = _("%(name)s did not come to %(match)s, so a substitute is called.")
        else:
            hand_to_bot(game=link.game, seat=step.seat.index, by=None)
            sentence = _("%(name)s did not come to %(match)s, so a bot has the seat.")
        lines.append(sentence % {"name": step.seat.name, "match": link.match})
    return lines


def _forfeit(link: MatchGame, terms: OnlineSettings, sides: set[int], sentence: str) -> str:
    game = link.game
    link.forfeits = sorted({*link.forfeits, *sides})
    link.save(update_fields=["forfeits"])
    reason = sentence % ", ".join(game.side_names[side] for side in sorted(sides))[:400]
    outcome = outcome_by_forfeit(link)
    if outcome is None:
        _let_the_others_play_on(link, terms, sides)
    elif 1 in outcome.places:
        award_game(game=game, places=outcome.places, reason=reason)
    else:
        abandon_game(game=game, reason=reason)
    return f"{link.match}. {reason}"


def _let_the_others_play_on(link: MatchGame, terms: OnlineSettings, sides: set[int]) -> None:
    game = store.load(link.game_id)
    # Bots play a conceded side's cards already.
    leaving = [
        index
        for index, seat in enumerate(game.seats)
        if seat.is_person and game.side_of(index) in sides.difference(game.conceded)
    ]
    # Whoever has offered to concede goes first, or their offer would come to speak for the side.
    leaving.sort(key=lambda index: not game.seats[index].conceding)
    for index in () if game.is_over else leaving:
        bot = bot_in_place_of(game.seats[index].name, terms)
        replace_player(
            game=link.game, seat=index, player_id=None, name=bot.name, bot_level=bot.bot_level
        )
    Appearance.objects.filter(side__match=link.match, side__index__in=sides).update(live=False)


def _unseat_the_withdrawn(tournament: Tournament) -> None:
    """Only where other sides play on. Any other match was closed by the withdrawal itself."""
    links = MatchGame.objects.filter(
        match__tournament=tournament,
        state=MatchGame.State.OPEN,
        match__sides__entries__withdrawn_in__isnull=False,
    )
    for link in links.distinct().select_related("game", "match"):
        if sides := withdrawn_sides(link.match).difference(link.forfeits):
            # If the game has just ended, the forfeit is kept all the same, for its counting.
            with suppress(Conflict):
                _forfeit(link, settings_of(tournament), sides, _("Out of the event: %s."))

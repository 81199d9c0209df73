"""Carrying out the steps that have fallen due at tables with people missing."""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.games.services import abandon_game, award_game, hand_to_bot, replace_player
from gameplay.refusals import Conflict
from tournaments.events.changes import record
from tournaments.events.models import Tournament
from tournaments.matches.models import Appearance, MatchGame
from tournaments.matches.online.absences import Measure, ShortTable, short_tables
from tournaments.matches.online.counting import outcome_by_forfeit
from tournaments.matches.online.tables import bot_in_place_of


def deal_with_absences(tournament: Tournament, most: int) -> int:
    """In a locked tournament. Gives the number of tables dealt with."""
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
        return [_forfeit(table, sides)]
    lines = []
    for step in steps:
        assert step.seat is not None
        if step.measure is Measure.OFFER:
            link.offers.create(seat=step.seat.index, absent_id=step.seat.player_id)
            sentence = _("%(name)s did not come to %(match)s, so a substitute is called.")
        else:
            hand_to_bot(game=link.game, seat=step.seat.index, by=None)
            sentence = _("%(name)s did not come to %(match)s, so a bot has the seat.")
        lines.append(sentence % {"name": step.seat.name, "match": link.match})
    return lines


def _forfeit(table: ShortTable, sides: set[int]) -> str:
    link, game = table.link, table.link.game
    link.forfeits = sorted({*link.forfeits, *sides})
    link.save(update_fields=["forfeits"])
    names = ", ".join(game.side_names[side] for side in sorted(sides))
    reason = _("Forfeited for absence: %s.") % names[:400]
    outcome = outcome_by_forfeit(link)
    if outcome is None:
        _let_the_others_play_on(table, sides)
    elif 1 in outcome.places:
        award_game(game=game, places=outcome.places, reason=reason)
    else:
        abandon_game(game=game, reason=reason)
    return f"{link.match}. {reason}"


def _let_the_others_play_on(table: ShortTable, sides: set[int]) -> None:
    for seat in table.people.values():
        if seat.side in sides:
            bot = bot_in_place_of(seat.name, table.terms)
            replace_player(
                game=table.link.game,
                seat=seat.index,
                player_id=None,
                name=bot.name,
                bot_level=bot.bot_level,
            )
    gone = Appearance.objects.filter(side__match=table.link.match, side__index__in=sides)
    gone.update(live=False)

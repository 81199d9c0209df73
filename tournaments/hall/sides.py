"""The right to write on a scorecard: one phone, one side, one match."""

from enum import StrEnum

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Forbidden, Invalid
from tournaments.events.changes import record
from tournaments.hall.access import Access, Scorer, lock_scorecard
from tournaments.hall.models import Hold
from tournaments.matches.models import Match

# Far more than a table has, and few enough that a prank cannot fill the database.
MAX_PHONES = 24


class IfHeld(StrEnum):
    """What to do about another phone that already writes for the side."""

    SHARE = "share"
    MOVE = "move"


@transaction.atomic
def take_side(*, match_id: int, scorer: Scorer, side: int, if_held: IfHeld | None = None) -> None:
    access = lock_scorecard(match_id, scorer)
    access.require_open()
    name = _side_name(access, side)
    if access.side == side:
        return
    _require_may_take(access, side)
    others = [hold.pk for hold in access.holds if hold.side == side and not hold.ended]
    notes = []
    if others:
        _require_may_join(access, side, if_held)
        shared, moved = _("Another phone now also scores for %s."), _("%s moved to another phone.")
        notes = [(moved if if_held is IfHeld.MOVE else shared) % name]
        if if_held is IfHeld.MOVE:
            Hold.objects.filter(pk__in=others).update(ended=Hold.Ended.MOVED)
    access.changed(*notes)
    access.scorecard.holds.update_or_create(
        phone=scorer.phone, defaults={"side": side, "ended": ""}
    )


@transaction.atomic
def release_side(*, match_id: int, scorer: Scorer, side: int) -> None:
    """A phone gives up its own side. The desk takes a side from every phone that has it."""
    access = lock_scorecard(match_id, scorer)
    name = _side_name(access, side)
    holds = [hold.pk for hold in access.holds if hold.side == side and not hold.ended]
    if access.is_desk:
        if Hold.objects.filter(pk__in=holds).update(ended=Hold.Ended.RELEASED):
            access.changed(_("The desk released %s from its phones.") % name)
            facts = {"side": name, "match": access.match}
            sentence = _("Released %(side)s on the scorecard of %(match)s.") % facts
            record(access.tournament, scorer.player, sentence)
    elif access.require_side() == side:
        access.scorecard.holds.filter(phone=scorer.phone).update(ended=Hold.Ended.LEFT)
        access.changed()
    else:
        raise Forbidden(_("Only the desk can release another side."))


def _side_name(access: Access, side: int) -> str:
    sides = access.card.sides
    if not 0 <= side < len(sides):
        sentence = _("The sides are numbered from 0 to %d.") % (len(sides) - 1)
        raise Invalid(sentence, fields={"side": sentence})
    return sides[side].name


def _require_may_take(access: Access, side: int) -> None:
    hold = access.hold
    if not access.scorer.phone:
        raise Invalid(_("Send a key of your own, by which this phone will be known."))
    if access.is_desk:
        raise Conflict(_("The desk writes for the whole table, so it needs no side."))
    if access.own_side not in (None, side):
        raise Forbidden(_("You are signed in as a player of another side."))
    if access.own_side is None and not access.has_code:
        raise Forbidden(_("Scan the card on your table again."))
    if hold and hold.side != side and (hold.reported or not hold.ended):
        sentence = _("This phone scores for %s, and one phone cannot be two sides.")
        raise Conflict(sentence % access.card.sides[hold.side].name, code="two_sides")
    if not hold and access.own_side is None and len(access.holds) >= MAX_PHONES:
        raise Conflict(_("Too many phones have used this scorecard. Ask the desk."))


def _require_may_join(access: Access, side: int, if_held: IfHeld | None) -> None:
    name = access.card.sides[side].name
    answering = access.match.status in (Match.Status.REPORTED, Match.Status.DISPUTED)
    was_theirs = access.hold and (access.hold.side, access.hold.ended) == (side, Hold.Ended.MOVED)
    # Or the winners' second phone could confirm for the losers before they saw it happen.
    if answering and access.own_side is None and not was_theirs:
        sentence = _("Another phone answers for %s now that the result is in. Ask the desk.")
        raise Conflict(sentence % name, code="side_locked")
    if if_held is None:
        raise Conflict(_("Another phone already scores for %s.") % name, code="side_held")

"""Making a challenge, and answering one."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from gameplay.refusals import Conflict, Forbidden
from tournaments.circuit.ladders.counting import recount
from tournaments.circuit.ladders.deadlines import lock_open
from tournaments.circuit.ladders.endings import call_off_all, end, tell
from tournaments.circuit.ladders.playing import set_match
from tournaments.circuit.models import Challenge, Climber, Ladder
from tournaments.circuit.saving import refuse
from tournaments.players.club_log import log_change
from tournaments.players.clubs import require_organizer
from tournaments.players.models import Player
from tournaments.players.sanctions import barred_from, require_good_standing

# Even, so that the last word is the defender's and a challenger cannot win by wearing them down.
MAX_OFFERS = 6
# A time can be accepted this late, so that two sides who are both here can play at once.
LEEWAY = timedelta(minutes=10)


@transaction.atomic
def make_challenge(
    *,
    ladder: Ladder,
    defender_id: int,
    by: Player,
    starts_at: datetime | None = None,
    partner_id: int | None = None,
) -> Challenge:
    """Online it needs a time. On a ladder of players, no partner means a bot."""
    ladder = lock_open(ladder.pk)
    require_good_standing(by, ladder.club)
    standing = ladder.climbers.standing()
    challenger, defender = standing.of(by).first(), standing.filter(pk=defender_id).first()
    if challenger is None:
        raise Forbidden(_("Join the ladder before you challenge."))
    if defender is None:
        refuse("defender", _("They are not on this ladder."))
    if not in_reach(ladder, challenger, defender):
        sentence = ngettext(
            "You can challenge only %d rung above your own.",
            "You can challenge only upward, and by at most %d rungs.",
            ladder.reach,
        )
        raise Conflict(sentence % ladder.reach, code="out_of_reach")
    for climber in (challenger, defender):
        if ladder.challenges.open().of(climber).exists():
            sentence = _("%s already has a challenge to settle. Try again after that.")
            raise Conflict(sentence % climber.name, code="busy")
    challenge = Challenge(ladder=ladder, challenger=challenger, defender=defender)
    _name_partner(challenge, challenger, partner_id)
    _offer(challenge, starts_at, _("%(name)s challenged you on %(ladder)s"))
    return challenge


@transaction.atomic
def offer_time(
    *,
    challenge: Challenge,
    starts_at: datetime | None,
    by: Player,
    partner_id: int | None = None,
    offer: int | None = None,
) -> Challenge:
    """An answer that passes the turn to the other side. `offer` is the one that the caller saw."""
    challenge, own = _lock_to_answer(challenge, by, offer)
    if challenge.offers >= MAX_OFFERS:
        raise Conflict(_("No more times can be offered. Accept this one, or withdraw."))
    if starts_at is None:
        refuse("starts_at", _("Give the time that you offer."))
    _name_partner(challenge, own, partner_id)
    challenge.offers += 1
    _offer(challenge, starts_at, _("%(name)s offered another time on %(ladder)s"))
    return challenge


@transaction.atomic
def accept_challenge(
    *, challenge: Challenge, by: Player, partner_id: int | None = None, offer: int | None = None
) -> Challenge:
    challenge, own = _lock_to_answer(challenge, by, offer)
    if time_has_passed(challenge):
        raise Conflict(_("The time on offer has passed. Offer another."), code="time_passed")
    _name_partner(challenge, own, partner_id)
    ladder, now = challenge.ladder, timezone.now()
    challenge.status, challenge.settled_at = Challenge.Status.ACCEPTED, now
    challenge.deadline = max(now, challenge.starts_at or now) + timedelta(days=ladder.play_days)
    challenge.tournament = set_match(challenge, by)
    challenge.save()
    subject = _("%(name)s accepted on %(ladder)s") % {"name": own.name, "ladder": ladder.name}
    others = _other(challenge, own).players
    tell(ladder, others, subject, _("The match is on your home page."), challenge.starts_at)
    return challenge


@transaction.atomic
def decline_challenge(*, challenge: Challenge, by: Player) -> Challenge:
    """It counts as a win for the challenger."""
    if by not in challenge.defender.players:
        raise Forbidden(_("Only those who were challenged can decline."))
    challenge = _lock_waiting(challenge)
    why = _("It was declined, so it counts as a win for %s.") % challenge.challenger
    end(challenge, Challenge.Status.DECLINED, by, why)
    recount(challenge.ladder)
    return challenge


@transaction.atomic
def withdraw_challenge(*, challenge: Challenge, by: Player) -> Challenge:
    if by not in challenge.challenger.players:
        raise Forbidden(_("Only those who made a challenge can withdraw it."))
    challenge = _lock_waiting(challenge)
    end(challenge, Challenge.Status.WITHDRAWN, by, _("It was withdrawn, so nobody moves."))
    return challenge


@transaction.atomic
def call_off_challenge(*, challenge: Challenge, by: Player) -> Challenge:
    """For an organizer. One that was declined or unanswered is undone, as if never made."""
    require_organizer(by, challenge.ladder.club_id)
    ladder = lock_open(challenge.ladder_id)
    challenge = ladder.challenges.get(pk=challenge.pk)
    if not may_be_called_off(challenge):
        raise Conflict(_("That challenge is over. If it was played, correct its result instead."))
    call_off_all([challenge], by, _("An organizer called it off, so nobody moves."))
    recount(ladder)
    facts = {"challenge": challenge, "ladder": ladder.name}
    log_change(ladder.club_id, by, _("Called off %(challenge)s on the ladder %(ladder)s.") % facts)
    return challenge


def in_reach(ladder: Ladder, challenger: Climber, defender: Climber) -> bool:
    return 0 < (challenger.rung or 0) - (defender.rung or 0) <= ladder.reach


def time_has_passed(challenge: Challenge) -> bool:
    """Online, the table would open on a side that is no longer there."""
    late = challenge.starts_at is not None and challenge.starts_at + LEEWAY < timezone.now()
    return late and challenge.ladder.is_online


def may_be_called_off(challenge: Challenge) -> bool:
    return challenge.is_waiting or challenge.is_in_play or challenge.status in Challenge.CONCEDED


def _lock_waiting(challenge: Challenge) -> Challenge:
    challenge = lock_open(challenge.ladder_id).challenges.get(pk=challenge.pk)
    if not challenge.is_waiting:
        sentence = _("That challenge no longer waits for an answer: %s.")
        raise Conflict(sentence % challenge.get_status_display().lower(), code="answered")
    return challenge


def _lock_to_answer(
    challenge: Challenge, by: Player, offer: int | None
) -> tuple[Challenge, Climber]:
    own = next((c for c in (challenge.challenger, challenge.defender) if by in c.players), None)
    if own is None:
        raise Forbidden(_("Only the two sides of a challenge can answer it."))
    require_good_standing(by, challenge.ladder.club)
    challenge = _lock_waiting(challenge)
    if challenge.waits_on != own:
        raise Conflict(_("It is the other side's turn to answer."), code="not_your_turn")
    if offer not in (None, challenge.offers):
        raise Conflict(_("Another time has been offered since. Look again."), code="stale")
    return challenge, own


def _other(challenge: Challenge, own: Climber) -> Climber:
    return challenge.defender if own == challenge.challenger else challenge.challenger


def _offer(challenge: Challenge, starts_at: datetime | None, subject: str) -> None:
    ladder, now = challenge.ladder, timezone.now()
    if starts_at is None and ladder.is_online:
        refuse("starts_at", _("Offer a time, so that the table opens when both sides are there."))
    earliest, latest = now - timedelta(minutes=1), now + timedelta(days=ladder.play_days)
    if starts_at and not earliest <= starts_at <= latest:
        refuse("starts_at", _("Offer a time within the next %d days.") % ladder.play_days)
    challenge.starts_at, challenge.deadline = starts_at, now + timedelta(days=ladder.answer_days)
    challenge.save()
    asked = challenge.waits_on or challenge.defender
    body = (
        ngettext("Answer within %d day.", "Answer within %d days.", ladder.answer_days)
        % ladder.answer_days
    )
    if asked == challenge.defender:
        body += " " + _("If you decline or do not answer, it counts as a loss.")
    facts = {"name": _other(challenge, asked).name, "ladder": ladder.name}
    tell(ladder, asked.players, subject % facts, body, starts_at)


def _name_partner(challenge: Challenge, own: Climber, partner_id: int | None) -> None:
    """A partner is someone on the ladder, since they have agreed to be asked to play.

    With no id, the partner whom that side named before stays.
    """
    ladder = challenge.ladder
    if not ladder.takes_partners:
        if partner_id:
            refuse("partner", _("No partner is chosen for a match on this ladder."))
        return
    field = "challenger_partner" if own == challenge.challenger else "defender_partner"
    if partner_id:
        setattr(challenge, field, None)
        taken = (
            *(challenge.challenger.player_id, challenge.challenger_partner_id),
            *(challenge.defender.player_id, challenge.defender_partner_id),
        )
        found = ladder.climbers.standing().filter(player=partner_id).first()
        if found is None or partner_id in taken:
            refuse("partner", _("Choose someone on the ladder who is not already in this match."))
        if found.player_id in barred_from(ladder.club_id):
            refuse("partner", _("%s cannot play just now. Choose someone else.") % found.name)
        setattr(challenge, field, found.player)
    elif not getattr(challenge, field) and not ladder.is_online:
        refuse("partner", _("Choose a partner from those on the ladder."))

"""A ladder as it is shown: its rungs, its challenges, its latest moves and its terms."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.circuit.ladders.challenges import in_reach, may_be_called_off
from tournaments.circuit.models import Challenge, Climber, Ladder
from tournaments.events.models import Tournament
from tournaments.matches.cards import MatchCard, match_cards
from tournaments.matches.models import Match
from tournaments.players.models import Player, Visitor


@dataclass(frozen=True, slots=True)
class Rung:
    climber: Climber
    busy: bool
    own: bool
    may_challenge: bool

    @property
    def players(self) -> list[Player]:
        return self.climber.players


@dataclass(frozen=True, slots=True)
class ChallengeCard:
    challenge: Challenge
    match: MatchCard | None

    @property
    def state(self) -> str:
        """The challenge's status, or what became of its match."""
        event = self.challenge.tournament
        if self.challenge.status != Challenge.Status.ACCEPTED or self.challenge.is_in_play:
            return self.challenge.status
        finished = event and event.status == Tournament.Status.FINISHED
        return "played" if finished else Challenge.Status.CALLED_OFF

    @property
    def winner(self) -> Climber | None:
        if self.challenge.status in Challenge.CONCEDED:
            return self.challenge.challenger
        result = self.match.result if self.match and self.state == "played" else None
        sides: dict[object, Climber] = {0: self.challenge.defender, 1: self.challenge.challenger}
        return sides.get(result.winner) if result else None

    @property
    def summary(self) -> str:
        if waited_on := self.challenge.waits_on:
            return _("Waiting for %s to answer") % waited_on.name
        if self.state == "played":
            return _("Won by %s") % self.winner.name if self.winner else _("Nobody won")
        label = str(Challenge.Status(self.state).label)
        if self.winner:
            return _("%(why)s, so won by %(name)s") % {"why": label, "name": self.winner.name}
        return label

    @property
    def may_be_called_off(self) -> bool:
        return may_be_called_off(self.challenge)


def rungs_of(ladder: Ladder, visitor: Visitor) -> list[Rung]:
    climbers = list(ladder.climbers.standing().select_related("player", "partner"))
    busy = {
        climber
        for sides in ladder.challenges.open().values_list("challenger", "defender")
        for climber in sides
    }
    own = next((each for each in climbers if visitor in each.players), None)
    free = own if own and own.pk not in busy and not ladder.closed else None
    return [
        Rung(
            each,
            each.pk in busy,
            each == own,
            free is not None and each.pk not in busy and in_reach(ladder, free, each),
        )
        for each in climbers
    ]


def challenge_cards(challenges: Iterable[Challenge]) -> list[ChallengeCard]:
    """Load them `in_full`."""
    challenges = list(challenges)
    events = [each.tournament_id for each in challenges if each.tournament_id]
    cards = match_cards(Match.objects.filter(tournament__in=events).exclude(key=""))
    by_event: dict[int | None, MatchCard] = {card.match.tournament_id: card for card in cards}
    return [ChallengeCard(each, by_event.get(each.tournament_id)) for each in challenges]


def waiting_on(player: Player) -> list[Challenge]:
    """The challenges, on any ladder, that it is this player's turn to answer."""
    own = Climber.objects.of(player)
    waiting = Challenge.objects.filter(
        Q(challenger__in=own) | Q(defender__in=own), status=Challenge.Status.WAITING
    )
    found = waiting.in_full().order_by("deadline")
    return [each for each in found if each.waits_on and player in each.waits_on.players]


def invitations_to(player: Player) -> QuerySet[Climber]:
    invited = Climber.objects.invited().filter(partner=player, ladder__closed_at=None)
    return invited.select_related("ladder", "player")


def moves_of(ladder: Ladder) -> list[tuple[datetime, str]]:
    """The latest first, in words."""
    ids = {move[role] for move in ladder.moves for role in ("climber", "loser")}
    climbers = ladder.climbers.filter(pk__in=ids - {None}).select_related("player", "partner")
    names = {each.pk: each.name for each in climbers}
    sentences = {
        "won": _("%(name)s beat %(other)s, and climbed from %(was)d to %(rung)d."),
        "idle": _("%(name)s sank from %(was)d to %(rung)d for not playing."),
        "placed": _("An organizer moved %(name)s from %(was)d to %(rung)d."),
    }
    return [
        (
            datetime.fromisoformat(move["at"]),
            sentences[move["why"]]
            % (move | {"name": names[move["climber"]], "other": names.get(move["loser"])}),
        )
        for move in ladder.moves
    ]


def in_plain_words(ladder: Ladder) -> list[str]:
    facts = {
        "reach": _rungs(ladder.reach),
        "answer": _days(ladder.answer_days),
        "play": _days(ladder.play_days),
        "idle": _days(ladder.idle_days or 0),
        "sink": _rungs(ladder.idle_rungs),
    }
    sentences = [
        _("Newcomers start at the foot. Challenge up to %(reach)s above you, one at a time."),
        _("A winner from below swaps places with the loser.")
        if ladder.movement == Ladder.Movement.SWAP
        else _("A winner from below climbs half the gap, and at least one rung."),
        _("Accept a challenge or offer another time within %(answer)s, or it counts as a loss."),
        _("A match that has not begun %(play)s after its time is called off."),
    ]
    if ladder.takes_partners:
        sentences.append(_("Each side brings a partner, whose own rung is not at stake."))
    if ladder.idle_days:
        sentences.append(_("Each %(idle)s without a match, you sink %(sink)s."))
    return [sentence % facts for sentence in sentences]


def _rungs(number: int) -> str:
    return ngettext("%d rung", "%d rungs", number) % number


def _days(number: int) -> str:
    return ngettext("%d day", "%d days", number) % number

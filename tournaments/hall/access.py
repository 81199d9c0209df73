"""Who is at a scorecard, and what they may do there."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from django.db.models import F
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Forbidden, NotFound
from tournaments.events.changes import lock_tournament
from tournaments.events.models import Tournament
from tournaments.events.plans import plan_of
from tournaments.formats.model import Plan
from tournaments.hall.models import Hold, Scorecard, TableCard
from tournaments.hall.pad import Game, Pad, checked_pad
from tournaments.hall.table_cards import plain_code
from tournaments.matches.appearances import side_of
from tournaments.matches.cards import MatchCard, match_cards
from tournaments.matches.models import Match
from tournaments.players.clubs import organizes
from tournaments.players.models import Player
from tournaments.players.roles import Power

PHONE_KEY = r"[A-Za-z0-9_-]{22,100}"


@dataclass(frozen=True, slots=True)
class Scorer:
    """What someone brings to a scorecard: an account, a table's code, their phone's own key."""

    player: Player | None = None
    code: str = ""
    key: str = ""

    @property
    def phone(self) -> str:
        """A client with an account needs no key: the account is its phone."""
        if self.key:
            return hashlib.sha256(self.key.encode()).hexdigest()
        return f"player {self.player.pk}" if self.player else ""


@dataclass
class Access:
    """One scorer at one match's scorecard, which is unsaved until something is done to it."""

    match: Match
    scorecard: Scorecard
    scorer: Scorer

    @property
    def tournament(self) -> Tournament:
        return self.match.tournament

    @cached_property
    def card(self) -> MatchCard:
        return match_cards([self.match])[0]

    @cached_property
    def plan(self) -> Plan:
        return plan_of(self.tournament, self.match.round.stage, self.match.round.rule_set)

    @cached_property
    def pad(self) -> Pad:
        games = [Game(**game) for game in self.scorecard.games]
        return checked_pad(games, self.plan, self.match.round.rule_set)

    @cached_property
    def holds(self) -> list[Hold]:
        return list(self.scorecard.holds.all()) if self.scorecard.pk else []

    @cached_property
    def hold(self) -> Hold | None:
        """This phone's, which may have ended."""
        return next((hold for hold in self.holds if hold.phone == self.scorer.phone), None)

    @cached_property
    def is_desk(self) -> bool:
        player = self.scorer.player
        return player is not None and organizes(player, self.tournament.club_id, Power.KEEP_SCORE)

    @cached_property
    def own_side(self) -> int | None:
        """The side that a signed-in player is on."""
        return side_of(self.scorer.player, self.match) if self.scorer.player else None

    @cached_property
    def has_code(self) -> bool:
        here = self.match.called or self.match.status == Match.Status.FINISHED
        cards = TableCard.objects.filter(code=plain_code(self.scorer.code))
        return bool(here and self.match.table and cards.filter(table=self.match.table).exists())

    @property
    def side(self) -> int | None:
        """The side that this phone writes for."""
        return self.hold.side if self.hold and not self.hold.ended else None

    @property
    def is_open(self) -> bool:
        return self.match.called and self.match.status in Match.OPEN

    @property
    def name(self) -> str:
        """Who this is, to the other phones at the table."""
        return _("The desk") if self.side is None else self.card.sides[self.side].name

    def require_open(self) -> None:
        if self.match.status == Match.Status.FINISHED:
            sentence = _("The result is confirmed, so only the desk can change it.")
            raise Forbidden(sentence, code="confirmed")
        if not self.is_open:
            raise Conflict(_("This match has not been called to a table."), code="not_ready")

    def require_side(self) -> int:
        self.require_open()
        if self.side is None:
            raise Forbidden(_("Say which side you are first."), code="no_side")
        return self.side

    def changed(self, *notes: str) -> None:
        """Tell the phones that follow the scorecard."""
        if not self.scorecard.pk:
            self.scorecard.save()
        Scorecard.objects.filter(pk=self.scorecard.pk).update(revision=F("revision") + 1)
        for text in notes:
            self.scorecard.notes.create(phone=self.scorer.phone, text=text)


def open_scorecard(match_id: int, scorer: Scorer) -> Access:
    """Changes nothing. It is for the desk, the match's players, and phones at its table."""
    real = Match.objects.filter(tournament__venue=Tournament.Venue.IN_PERSON).exclude(key="")
    match = real.select_related("tournament", "round__stage", "table").filter(pk=match_id).first()
    if match:
        columns = {"match": match, "sitting": match.sitting}
        scorecard = Scorecard.objects.filter(**columns).first() or Scorecard(**columns)
        access = Access(match, scorecard, scorer)
        if access.hold or access.has_code or access.is_desk or access.own_side is not None:
            return access
    raise NotFound(_("This scorecard is not open to you. Scan the card on your table."))


def lock_scorecard(match_id: int, scorer: Scorer) -> Access:
    """The scorecard as it is now. Nobody else writes to it until this transaction ends."""
    lock_tournament(open_scorecard(match_id, scorer).match.tournament_id)
    return open_scorecard(match_id, scorer)

"""A player's next match in each running event, and what they can do about it."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.games.models import Game
from tournaments.events.models import Tournament
from tournaments.matches.cards import MatchCard, SideCard, match_cards
from tournaments.matches.dated import OVERDUE
from tournaments.matches.models import Appearance, Match, SideEntry, Substitution
from tournaments.players.models import Player

MOST_OVERDUE = 5


@dataclass(frozen=True, slots=True)
class NextMatch:
    card: MatchCard
    side: SideCard
    player: Player

    @property
    def tournament(self) -> Tournament:
        return self.card.match.tournament

    @property
    def opponents(self) -> list[SideCard]:
        return [side for side in self.card.sides if side is not self.side]

    @property
    def partners(self) -> list[Player]:
        return [other for other in self.side.players if other != self.player]

    @property
    def is_ahead(self) -> bool:
        return self.card.starts_at is not None and self.card.starts_at > timezone.now()

    @property
    def is_overdue(self) -> bool:
        """It has given way to the player's later matches, and still needs a result."""
        match = self.card.match
        return not match.called and _is_long_past(
            match.starts_at, match.status, self.tournament.venue
        )

    @property
    def must_answer(self) -> bool:
        report = self.card.report
        return (
            report is not None
            and report.reporting_side != self.side.index
            and self.card.match.status == Match.Status.REPORTED
        )

    @property
    def button(self) -> tuple[str, str] | None:
        """Its label and address."""
        match, game = self.card.match, self.card.open_game
        if game:
            first = game.status == Game.Status.WAITING
            label = _("Go to the table") if first else _("Back to the table")
            return label, reverse("table", args=[game.id])
        address = reverse("tournament-match", args=[self.tournament.slug, match.pk])
        if self.must_answer:
            return _("Check the result"), address
        if self.is_overdue and not self.card.report:
            return _("Report the result"), address
        if match.called and not self.tournament.is_online and not self.card.report:
            if self.is_ahead:
                return _("See the match"), address
            return _("Keep score"), reverse("scorecard", args=[match.pk])
        return None

    @property
    def waits_for(self) -> str:
        match = self.card.match
        if self.must_answer:
            return _("The other side reported: %s.") % self.card.report
        if match.status == Match.Status.DISPUTED:
            return _("The result is disputed. Agree on the scores, or ask the organizer.")
        if match.status == Match.Status.REPORTED:
            return _("Your result is waiting for the other side to confirm it.")
        if self.card.open_game:
            return ""
        if self.is_overdue:
            return _("Its time has passed with no result. If it was not played, agree a new time.")
        if match.status == Match.Status.WAITING:
            return _("Waiting for an earlier match to decide who you play.")
        if match.place_in_line:
            return _("You are number %d in line for a table.") % match.place_in_line
        if not match.called:
            return _("Waiting for an earlier match to free its players or the table.")
        if not self.tournament.is_online:
            return ""
        if self.is_ahead:
            return _("The table opens at the start time. Its button will appear here.")
        return _("The table opens as soon as all its players are free.")


def next_matches(player: Player, tournament: Tournament | None = None) -> list[NextMatch]:
    """One for each event and any that are overdue, the most pressing first."""
    entered = SideEntry.objects.filter(entry__places__player=player).values("side__match")
    seated = Appearance.objects.filter(player=player).values("side__match")
    matches = Match.objects.filter(
        Q(pk__in=entered) | Q(pk__in=seated) | Q(pk__in=player.substitutions.values("match")),
        status__in=(Match.Status.WAITING, *Match.OPEN),
        tournament__status=Tournament.Status.RUNNING,
    ).exclude(pk__in=Substitution.objects.filter(replaced=player).values("match"))
    if tournament:
        matches = matches.filter(tournament=tournament)
    first: dict[int, int] = {}
    in_order = matches.order_by(
        "-called", F("starts_at").asc(nulls_last=True), "round__stage__number", "round__number"
    )
    overdue = []
    rows = in_order.values_list("tournament", "pk", "starts_at", "status", "tournament__venue")
    for event, pk, starts_at, status, venue in rows:
        first.setdefault(event, pk)
        if _is_long_past(starts_at, status, venue):
            overdue.append(pk)
    shown = Match.objects.filter(pk__in=[*first.values(), *overdue[:MOST_OVERDUE]])
    cards = match_cards(shown.select_related("tournament"))
    found = [
        NextMatch(card, side, player)
        for card in cards
        for side in card.sides
        if player in side.players
    ]
    return sorted(found, key=_urgency)


def _is_long_past(starts_at: datetime | None, status: str, venue: str) -> bool:
    late = starts_at is not None and starts_at < timezone.now() - OVERDUE
    return late and status in Match.OPEN and venue == Tournament.Venue.IN_PERSON


def _urgency(each: NextMatch) -> tuple[bool, bool, bool, float]:
    starts = each.card.starts_at.timestamp() if each.card.starts_at and each.is_ahead else 0
    return (
        each.card.open_game is None,
        each.is_overdue,
        each.button is None or each.is_ahead,
        starts,
    )

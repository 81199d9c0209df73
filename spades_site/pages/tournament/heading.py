"""What stands at the top of each of a tournament's pages, and in a shared link."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.events.lone_players import lone_players
from tournaments.events.models import Entry, Logo, Stage, Tournament
from tournaments.players.clubs import organizes
from tournaments.players.models import Player, Visitor
from tournaments.players.roles import Power
from tournaments.standings.selectors import standings_of

SUMMARY_LENGTH = 200
DRAW_TABS = {
    "single_elimination": gettext_lazy("Bracket"),
    "double_elimination": gettext_lazy("Bracket"),
    "round_robin": gettext_lazy("Cross table"),
    "rotating_partners": gettext_lazy("Seating"),
    "open_play": gettext_lazy("Queue"),
    "duplicate": gettext_lazy("Deals"),
}


@dataclass(frozen=True, slots=True)
class Winner:
    name: str
    players: list[str]


@dataclass(frozen=True, slots=True)
class Heading:
    entries: int
    lone: int
    singles: bool
    formats: str
    summary: str
    draw_tab: str
    # Changes whenever the logo does.
    logo: int | None
    organizes: bool
    # The champion, or all who share first place.
    winners: list[Winner]


def heading(tournament: Tournament, stages: Sequence[Stage], visitor: Visitor) -> Heading:
    formats = formats_in_words(stages)
    facts = {"club": tournament.club.name, "formats": formats}
    summary = tournament.description or _("A Spades tournament by %(club)s. %(formats)s.") % facts
    one_picture = DRAW_TABS.get(stages[0].format, _("Pairings"))
    return Heading(
        entries=tournament.entries.exclude(status__in=Entry.OUTSIDE).count(),
        lone=lone_players().filter(tournament=tournament).count(),
        singles=tournament.team_size == 1,
        formats=formats,
        summary=Truncator(" ".join(summary.split())).chars(SUMMARY_LENGTH),
        draw_tab=str(one_picture) if len(stages) == 1 else _("Draw"),
        logo=Logo.objects.filter(tournament=tournament).values_list("pk", flat=True).first(),
        organizes=isinstance(visitor, Player)
        and organizes(visitor, tournament.club_id, Power.SEE_EVENTS),
        winners=_winners(tournament),
    )


def formats_in_words(stages: Sequence[Stage]) -> str:
    """Such as "Round robin, then single elimination"."""
    first, *others = [stage.label for stage in stages]
    return _(", then ").join([first, *(n if n == "Swiss" else n.lower() for n in others)])


def _winners(tournament: Tournament) -> list[Winner]:
    if tournament.status != Tournament.Status.FINISHED:
        return []
    standings = standings_of(tournament)
    if standings.status != Tournament.Status.FINISHED:
        return []
    firsts = [row["entry"] for row in standings.rows if row["rank"] == 1]
    sharing = firsts if len(firsts) > 1 and any(e["status"] == "active" for e in firsts) else []
    named = [standings.champion] if standings.champion else sharing
    return [Winner(entry["name"], entry["players"]) for entry in named]

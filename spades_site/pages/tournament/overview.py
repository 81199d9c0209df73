"""A tournament's front page, and its logo."""

from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

from gameplay import rules as engine
from spades_site.pages.tournament import draw
from spades_site.pages.tournament.next_match import next_matches
from spades_site.pages.tournament.standings import ranking
from spades_site.pages.tournament.visit import Visit, tournament_page, visible_tournament
from tournaments.events.models import Logo
from tournaments.formats import FORMATS
from tournaments.matches.cards import match_cards
from tournaments.matches.models import SideEntry

TABLES_SHOWN = 6
ROWS_SHOWN = 16


@tournament_page
def overview(visit: Visit) -> HttpResponse:
    tournament, stage = visit.tournament, visit.current_stage
    called = tournament.matches.filter(called=True)
    theirs = SideEntry.objects.filter(side__match=OuterRef("pk"), entry=visit.team or 0)
    followed_first = called.order_by(Exists(theirs).desc(), "table__number")
    context: dict[str, object] = {
        "stage": stage,
        "own": visit.own_entry,
        "next_matches": next_matches(visit.player, tournament) if visit.player else [],
        "cards": match_cards(followed_first[:TABLES_SHOWN]),
        "tables_in_play": called.count(),
        "rules_headline": engine.headline(tournament.rule_set),
        "exports": [
            (_("Standings"), "api:standings-xlsx", "api:standings-csv"),
            (_("Matches"), "api:matches-xlsx", "api:matches-csv"),
            (_("Entries"), "api:entries-xlsx", "api:entries-csv"),
        ],
        "api_url": visit.request.build_absolute_uri(
            reverse("api:standings", args=[tournament.slug])
        ),
    }
    if not stage.started_at:
        context |= draw.planned(visit, stage)
    elif FORMATS[stage.format].elimination:
        context |= draw.bracket(visit, stage)
    else:
        context |= ranking(visit, stage, ROWS_SHOWN)
    return visit.render("overview", context)


@cache_control(private=True, max_age=3600)
def logo(request: HttpRequest, slug: str) -> HttpResponse:
    stored = get_object_or_404(Logo, tournament=visible_tournament(request, slug))
    response = HttpResponse(bytes(stored.image), content_type=stored.content_type)
    # Whatever the bytes are, they can run nothing if opened as a page.
    response["Content-Security-Policy"] = "default-src 'none'; sandbox"
    return response

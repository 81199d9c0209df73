"""All of a round's online tables at once."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from gameplay.games.models import Game
from gameplay.games.selectors import last_seqs
from spades_site.pages.tournament.polling import stamp_of, unchanged
from spades_site.pages.tournament.rounds import drawn_matches, page_of_matches, rounds_of
from spades_site.pages.tournament.visit import Visit, visible_tournament
from tournaments.matches.online.live import live_tables
from tournaments.matches.online.tables import open_games


@never_cache
def live(request: HttpRequest, slug: str) -> HttpResponse:
    """Unlike the tournament's other pages, this one changes with every card."""
    tournament = visible_tournament(request, slug)
    if not tournament.is_online:
        raise Http404
    unsealed = open_games(tournament).filter(match__round__deal_seed=None)
    moves = sorted(last_seqs(unsealed.values_list("game", flat=True)).items())
    stamp = stamp_of(request, Game.objects.none(), tournament.revision, moves)
    if no_news := unchanged(request, stamp):
        return no_news
    visit = Visit(request, tournament, stamp)
    stage = visit.current_stage
    rounds = rounds_of(stage)
    chosen = next((each for each in rounds if each.number == visit.number("round")), None)
    # Tables drift apart, so those in play now can be in several rounds.
    matches = drawn_matches(stage).filter(
        **({"round__number": chosen.number} if chosen else {"called": True})
    )
    page, cards = page_of_matches(visit, matches.order_by("table__number", "position"))
    context = {
        "rounds": rounds,
        "chosen": chosen,
        "page": page,
        "tables": live_tables(cards),
        "sealed": any(card.sealed for card in cards),
    }
    return visit.render("live", context)

"""Who may see an online game, and what to call it."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from gameplay.games.models import Game
from tournaments.events.models import Tournament
from tournaments.matches.cards import sealed_rounds
from tournaments.matches.models import MatchGame
from tournaments.players.models import Player, Visitor


@dataclass(frozen=True)
class GameAccess:
    watch: bool
    # Whether the game's record may show its seed.
    seed: bool
    title: str
    subtitle: str
    back_url: str
    back_label: str


def game_access(game: Game, user: Visitor) -> GameAccess:
    """A game outside any event is open to whoever has its id, which cannot be guessed."""
    if game.kind != Game.Kind.MATCH:
        return GameAccess(True, True, game.get_kind_display(), "", reverse("home"), _("Home"))
    seated = isinstance(user, Player) and game.seats.filter(player=user).exists()
    links = MatchGame.objects.select_related(
        "match__tournament", "match__table", "match__round__stage"
    )
    link = links.filter(game=game).first()
    if link is None:
        # Its match was taken out of the draw.
        return GameAccess(seated, False, game.get_kind_display(), "", reverse("home"), _("Home"))
    match, tournament = link.match, link.match.tournament
    sealed = bool(sealed_rounds([match.round_id]))
    visible = Tournament.objects.visible_to(user).filter(pk=tournament.pk)
    parts = (match.title, _place_in_series(link), match.table)
    return GameAccess(
        watch=seated or (not sealed and visible.exists()),
        seed=not sealed,
        title=tournament.name,
        subtitle=" · ".join(str(part) for part in parts if part),
        back_url=tournament.get_absolute_url(),
        back_label=_("Back to the tournament"),
    )


def _place_in_series(link: MatchGame) -> str:
    most = link.match.round.stage.best_of
    if most == 1 or link.state == MatchGame.State.DROPPED:
        return ""
    so_far = link.match.games.exclude(state=MatchGame.State.DROPPED).filter(pk__lte=link.pk)
    return _("Game %(number)d, best of %(most)d") % {"number": so_far.count(), "most": most}

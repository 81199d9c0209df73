"""From the games that have ended to their matches' results."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from gameplay.games.models import Game, LogEntry, Seat
from gameplay.games.selectors import game_outcome
from tournaments import formats
from tournaments.events.changes import record
from tournaments.events.models import Entry, Tournament
from tournaments.events.plans import plan_of
from tournaments.formats.model import GameScore, Outcome, Plan
from tournaments.matches.appearances import pin
from tournaments.matches.claims import Claim, GameClaim, game_scores
from tournaments.matches.models import MatchGame, SideEntry
from tournaments.matches.results import add_version, confirm

ENDED = (Game.Status.FINISHED, Game.Status.ABANDONED)


def count_games(tournament: Tournament, most: int) -> int:
    """Only a game that its match still holds open counts: a voided one has been dropped."""
    ended = MatchGame.objects.filter(
        match__tournament=tournament, state=MatchGame.State.OPEN, game__status__in=ENDED
    ).select_related("game", "match__round__stage")[:most]
    for link in ended:
        _count(tournament, link)
    return len(ended)


def outcome_by_forfeit(link: MatchGame) -> Outcome | None:
    """None while two sides are left to play for the match. Bots that fill a table are not."""
    if not link.forfeits:
        return None
    members = SideEntry.objects.filter(side__match=link.match_id)
    entered = set(members.values_list("side__index", flat=True))
    if len(entered - set(link.forfeits)) > 1:
        return None
    sides = len(link.game.side_names)
    outcome = formats.forfeit_outcome(sides, link.forfeits)
    places = (place if side in entered else sides for side, place in enumerate(outcome.places))
    return replace(outcome, places=tuple(places))


def _count(tournament: Tournament, link: MatchGame) -> None:
    match, finished = link.match, link.game.status == Game.Status.FINISHED
    plan = plan_of(tournament, match.round.stage, match.round.rule_set)
    people = list(link.game.seats.filter(bot_level=""))
    away = {seat.player_id for seat in people if seat.absent_since}
    link.excused = [player for player in link.excused if player in away]
    if finished:
        link.forfeits = sorted({*link.forfeits, *_late_forfeits(tournament, link, plan, people)})
    link.state = MatchGame.State.COUNTED if finished else MatchGame.State.DROPPED
    link.save(update_fields=["state", "forfeits", "excused"])

    claim, outcome = Claim(forfeit=link.forfeits), outcome_by_forfeit(link)
    if outcome is None and finished:
        pin(match)
        claim, outcome = _as_played(link, plan)
    if outcome is not None:
        confirm(tournament, add_version(match, claim, outcome, None), None)
        if formats.FORMATS[plan.format].has_queue:
            _rest_the_absent(tournament, link, people)


def _late_forfeits(
    tournament: Tournament, link: MatchGame, plan: Plan, people: list[Seat]
) -> set[int]:
    """The sides that forfeit the match by the way that this game ended."""
    award = link.game.log.filter(kind=LogEntry.Kind.AWARDED).first()
    if award and outcome_by_forfeit(link):
        return set()
    if not (award and award.actor_id) and (absent := _never_came(link, people)):
        names = ", ".join(link.game.side_names[side] for side in sorted(absent))
        sentence = _("%(match)s. Forfeited, as nobody came to play: %(names)s.")
        record(tournament, None, sentence % {"match": link.match, "names": names})
        return absent
    if award and formats.FORMATS[plan.format].same_deals:
        # Without all of its deals, a table cannot be compared with the others.
        return {side for side, place in enumerate(award.data["places"]) if place > 1}
    return set()


def _never_came(link: MatchGame, people: list[Seat]) -> set[int]:
    if not people:
        return set()
    # The log also knows of someone who sat, and was replaced later.
    sat = set(link.game.log.filter(kind=LogEntry.Kind.SAT).values_list("seat", flat=True))
    came = (s for s in people if s.has_sat or s.index in sat or s.player_id in link.excused)
    return {seat.side for seat in people} - {seat.side for seat in came}


def _as_played(link: MatchGame, plan: Plan) -> tuple[Claim, Outcome | None]:
    """The games that decide the match, with no outcome if it needs another."""
    match = link.match
    draws_count = plan.draws_possible or formats.FORMATS[plan.format].same_deals
    claims: list[GameClaim] = []
    games: list[GameScore] = []
    for each in match.games.filter(state=MatchGame.State.COUNTED).select_related("game"):
        played = game_outcome(each.game)
        sheet = {name: value for name, value in played.sheet.items() if name != "rules"}
        claim = GameClaim(places=played.places, sheet=sheet if sheet["hands"] else None)
        [game] = game_scores(Claim([claim]), plan, match.round.rule_set)
        if link.forfeits:
            game = replace(game, places=_with_forfeits_last(game.places, link.forfeits))
        if draws_count or game.places.count(1) == 1:
            claims.append(claim)
            games.append(game)
        if not formats.needs_another_game(plan, games):
            return Claim(claims), formats.match_outcome(plan, games)
    return Claim(claims), None


def _with_forfeits_last(places: Sequence[int], forfeits: Collection[int]) -> tuple[int, ...]:
    order = [len(places) + 1 if side in forfeits else place for side, place in enumerate(places)]
    return tuple(1 + sum(other < own for other in order) for own in order)


def _rest_the_absent(tournament: Tournament, link: MatchGame, people: list[Seat]) -> None:
    """Or open play would seat them again at once, and keep another entry waiting each time."""
    present = {seat.side for seat in people if not seat.absent_since}
    sides = {seat.side for seat in people} - present | set(link.forfeits)
    members = SideEntry.objects.filter(side__match=link.match_id, side__index__in=sides)
    absent = Entry.objects.filter(pk__in=members.values("entry"), resting=False)
    if names := list(absent.values_list("name", flat=True)):
        absent.update(resting=True)
        record(tournament, None, *(_("%s was away, and is resting.") % name for name in names))

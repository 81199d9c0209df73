"""The site that a release keeps a backup of: every kind of event, and a match in mid-hand."""

from datetime import timedelta

from django.utils import timezone

from spades_site.demo import demo_links
from tests.access.world import World
from tests.api.clients import Caller
from tests.events import Event, make_player, work
from tests.hall import HAND, TO_150, Phone
from tests.match_day import OnlineEvent
from tournaments.events.entries import Team
from tournaments.events.people import Who
from tournaments.formats import FORMATS
from tournaments.matches.field import enter_teams
from tournaments.matches.progress import pair_round
from tournaments.players.tokens import create_token

ONE_HAND = {"ending": {"max_hands": 1, "tie": "draw"}}
OPTIONS = {"duplicate": {"deals": 1, "rounds": 1}, "rotating_partners": {"rounds": 3}}


def furnish():
    """Returns the world, and what a later release needs to play the match on."""
    world = World()
    demo_links()
    director = Caller(world.owner)
    for name in FORMATS:
        _hold(name, world.owner)
    _hold_a_troubled_evening(world, director)
    _use_the_club(world, director)
    return world, _stop_in_mid_hand(world.owner)


def _hold(format_name, organizer):
    online = format_name == "duplicate"
    event = Event(
        {"format": format_name, "options": OPTIONS.get(format_name, {})},
        organizer=organizer,
        slug=format_name.replace("_", "-"),
        bots=online,
        venue="online" if online else "in_person",
    )
    if format_name == "manual":
        ids = list(event.tournament.entries.values_list("pk", flat=True))
        pair_round(tournament=event.tournament, matches=[ids[:2], ids[2:]], byes={}, by=organizer)
    if not online:
        event.play(limit=3)


def _hold_a_troubled_evening(world, director):
    stages = [{"format": "swiss", "options": {"rounds": 3}, "advance": 2}]
    stages.append({"format": "single_elimination", "best_of": 3})
    event = Event(stages, 7, organizer=world.owner, slug="evening", start=False, rules=TO_150)
    a, b, c, g = (event.entry(name) for name in "ABCG")
    director.ok("put", f"entries/{a.pk}/keep-apart/", {"entries": [b.pk]})
    director.ok("put", f"entries/{c.pk}/byes/2/", {"points": 0.5})
    event.start()
    winner, loser = (side.name for side in event.card("A").sides)
    event.beat(loser, winner)
    event.beat(winner, loser)
    event.play(limit=2)
    director.ok("post", f"entries/{b.pk}/adjustments/", {"points": -0.5, "reason": "Zoë was late"})
    director.ok("post", f"entries/{g.pk}/withdraw/")
    card = event.cards(called=True, status="ready")[0]
    swap = {"replaced": card.sides[0].players[0].pk, "player": {"name": "Reserve"}}
    director.ok("post", f"matches/{card.id}/substitute/", swap)
    director.ok("post", "tournaments/evening/round-clock/", {"action": "start", "minutes": 40})
    Phone(card.match, side=0).write(HAND)


def _use_the_club(world, director):
    club, player = f"clubs/{world.club.slug}/", Caller(world.player)
    # Paused, so that a restored copy sends nothing.
    webhook = {"url": "https://example.org/spades", "paused": True}
    director.ok("post", f"{club}webhooks/", webhook)
    director.ok(
        "post", f"series/{world.series.slug}/tournaments/", {"tournament": "single-elimination"}
    )
    director.ok("post", f"{club}wanted/{world.wanted.pk}/answers/", {"note": "I can play"})
    player.ok("post", "me/calendar/")
    player.ok("patch", "me/notice-choices/", {"time_zone": "Asia/Tokyo"})
    seats = [{"bot": "easy"}] * 4
    game = player.ok("post", "games/", {"rules": ONE_HAND, "seats": seats})
    assert director.send("post", f"games/{game['id']}/review/").status_code == 202

    director.ok("post", "ladders/", {"club": world.club.slug, "slug": "rungs", "name": "Rungs"})
    pairs = [[make_player(), make_player()] for _ in range(2)]
    top, foot = (
        director.ok(
            "post", "ladders/rungs/climbers/", {"players": [{"username": p.username} for p in pair]}
        )["id"]
        for pair in pairs
    )
    offer = {"defender": top, "starts_at": (timezone.now() + timedelta(days=2)).isoformat()}
    challenge = Caller(pairs[1][0]).ok("post", "ladders/rungs/challenges/", offer)
    Caller(pairs[0][0]).ok("post", f"challenges/{challenge['id']}/accept/")
    director.ok("patch", f"climbers/{foot}/", {"rung": 1})


def _stop_in_mid_hand(organizer):
    player = make_player("midhand")
    event = OnlineEvent(entries=0, organizer=organizer, slug="mid-hand", start=False)
    teams = [
        Team([Who(username=player.username), Who(bot="standard")], "People"),
        Team([Who(bot="easy"), Who(bot="easy")], "Bots"),
    ]
    enter_teams(tournament=event.tournament, teams=teams, by=organizer)
    event.start()
    event.sit_everyone()
    event.take_turns(until=lambda view: sum(view["tricks_won"]) == 5)
    work()
    game = event.game("People")
    return {
        "username": player.username,
        "token": create_token(player=player, name="Kept", can_write=True),
        "game": str(game.pk),
        "view": Caller(player).get(f"games/{game.pk}/"),
    }

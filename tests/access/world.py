"""A club with one of everything, its six visitors, and a good address for any route."""

from django.test import Client
from django.urls import reverse

from tests.access.expectations import AREAS
from tests.events import Event, make_organizer, make_player, scores, work
from tests.hall import HAND
from tests.match_day import OnlineEvent
from tournaments.community.chat import say
from tournaments.community.joining import join_club
from tournaments.community.mutes import mute
from tournaments.community.open_tables import open_club_table
from tournaments.community.reports import file_report
from tournaments.community.rooms import find_room
from tournaments.community.wanted import post_wanted
from tournaments.events.entries import Team
from tournaments.events.logos import set_logo
from tournaments.events.models import HouseRules, WaitingPlayer
from tournaments.events.people import Who
from tournaments.hall.access import Scorer
from tournaments.hall.sides import take_side
from tournaments.hall.table_cards import table_card
from tournaments.matches.field import enter_teams
from tournaments.matches.models import SeatOffer
from tournaments.matches.results import enter_result
from tournaments.players.accounts import setup_token
from tournaments.players.clubs import add_organizer
from tournaments.players.links import link_for
from tournaments.players.roles import Role
from tournaments.players.sanctions import impose_sanction
from tournaments.players.staff import invite

EMAIL, PHONE = "wanda@example.org", "555 0142 77"

# The routes that are walked on another event than the one at real tables.
ONLINE = """online-settings live-tables table-state pause resume add-time restart award stand-ins
    tournament-live"""
NOT_STARTED = "registration check-in waiting planned_round"

BODIES = {
    "api:result": {"games": [{"scores": [500, 300]}]},
    "api:confirm": {"version": 1},
    "api:dispute": {"version": 1},
    "api:scorecard": {"version": 0, "games": [{"hands": [HAND]}]},
    "api:scorecard-report": {"version": 0},
    "api:scorecard-answer": {"version": 1, "agree": True},
    "api:club-chat": {"text": "Hello"},
    "api:game-chat": {"phrase": "hello"},
    "api:club-tables": {"preset": "standard"},
    "api:wanted": {"kind": "partner"},
    "api:found-club": {"name": "Another"},
    "api:game-moves": {"seq": 0, "action": {"type": "bid", "bid": 3}},
    "api:game-claim": {"seq": 0},
    "api:report-sanction": {"kind": "mute", "reason": "Rude"},
    "api:registration": {"accept_rules": True},
    "api:registration.patch": {"team_name": "Renamed"},
    "tournament-answer": {"version": 1, "answer": "confirm"},
    "club-open-table": {"preset": "standard"},
    "club-post-wanted": {"kind": "partner"},
}


class World:
    """The player is in a reported match at real tables, an online match and an open event."""

    def __init__(self):
        self.owner = make_organizer()
        self.club = self.owner.club
        self.player, self.other = make_player(), make_player()
        self.people = {"stranger": None, "player": self.player}
        for role in (Role.SCOREKEEPER, Role.DIRECTOR):
            self.people[role.value] = make_player()
            add_organizer(club=self.club, player=self.people[role.value], role=role)
        self.people |= {"owner": self.owner, "rival": make_organizer()}
        self._hold_events()
        self._fill_club()
        for area in AREAS:
            area.furnish(self)
        self.cookies = {who: _session_of(person) for who, person in self.people.items()}

    def _hold_events(self):
        own = {"organizer": self.owner, "start": False, "status": "open"}
        self.real, self.online = Event("round_robin", 3, **own), OnlineEvent(entries=1, **own)
        first_round = {"first": 1, "last": 1, "rules": {"ending": {"target": 250}}}
        self.coming = Event({"format": "swiss", "round_rules": [first_round]}, 1, **own)
        for number, event in enumerate((self.real, self.online, self.coming)):
            contact = {} if number else {"email": EMAIL, "phone": PHONE}
            team = Team([Who(username=self.player.username), Who(name="Wanda", **contact)], "Us")
            event.ours = enter_teams(tournament=event.tournament, teams=[team], by=self.owner)[0]
        self.real.start()
        self.online.start()
        self.ward = self.real.ours.players[1]
        card = self.real.card("Us", called=True)
        opponent = next(side for side in card.sides if side.name != "Us").players[0]
        enter_result(match=card.match, claim=scores([500, 300]), by=opponent)
        ours = next(side.index for side in card.sides if side.name == "Us")
        take_side(match_id=card.id, scorer=Scorer(self.player), side=ours)
        set_logo(tournament=self.real.tournament, image=b"\x89PNG\r\n\x1a\n", by=self.owner)
        self.game = self.online.game("Us")
        self.offer = SeatOffer.objects.create(
            match_game=self.game.match_game, seat=0, absent=self.game.seats.first().player
        )
        WaitingPlayer.objects.create(
            tournament=self.coming.tournament, player=self.other, invitation="partner"
        )
        work()

    def _fill_club(self):
        club, owner, player, other = self.club, self.owner, self.player, self.other
        join_club(club=club, player=other)
        room = find_room(player, slug=club.slug)
        self.message = say(room=room, by=other, text="Rude words")
        self.report = file_report(room=room, by=player, message_id=self.message.pk)
        mute(room=room, player_id=other.pk, by=player)
        self.sanction = impose_sanction(
            club=club, player=other, kind="mute", reason="Rude", hours=1, by=owner
        )
        self.wanted = post_wanted(club=club, kind="substitute", by=player)
        self.friendly = open_club_table(club=club, preset="standard", by=player).game
        self.rules = HouseRules.objects.create(club=club, name="Ours")
        self.invitation = invite(club=club, role=Role.OWNER, by=owner)
        self.link = link_for(self.ward)
        self.rating = club.ratings.create(player=player, mu=27, sigma=8, matches=1)

    def client(self, who):
        """A new one each time, so that no request leaves a cookie for the next."""
        client = Client(raise_request_exception=False)
        client.cookies.load(self.cookies[who])
        return client

    def event_for(self, name):
        if not name.startswith("admin:") and any(word in name for word in ONLINE.split()):
            return self.online
        if any(word in name for word in NOT_STARTED.split()):
            return self.coming
        return self.real

    def address(self, route):
        values = {key: self._value(route, key) for key in route.parameters}
        return reverse(route.name, kwargs=values)

    def body(self, route, method):
        if area := _area_of(route):
            return area.body(self, route)
        own = {
            "api:tournaments": {
                "slug": "new",
                "club": self.club.slug,
                "name": "N",
                "stages": [{"format": "swiss"}],
            },
            "admin:desk_door_mark": {"player": self.player.pk, "mark": "paid"},
            "api:accept-role": {"token": self.invitation.token},
            "api:club-sanctions": {"player": self.other.pk, "kind": "ban", "reason": "Rude"},
        }
        bodies = BODIES | own
        return bodies.get(f"{route.name}.{method}", bodies.get(route.name, {}))

    def _value(self, route, key):
        """Some parameters mean the same everywhere. The others go by the word before them."""
        area = _area_of(route)
        if area and (own := area.value(self, route, key)) is not None:
            return own
        event = self.event_for(route.name)
        match = (self.real if event is self.coming else event).match("Us", called=True)
        at_a_match = "chat" in route.name or route.name in ("table", "api:game")
        game = self.game if at_a_match else self.friendly
        by_key = {
            "entry_pk": event.ours.pk,
            "match_pk": match.pk,
            "match_id": match.pk,
            "round_pk": match.round_id,
            "player_pk": self.ward.pk,
            "player_id": self.other.pk,
            "message_id": self.message.pk,
            "offer_id": self.offer.pk,
            "game_id": game.pk,
            "code": match.table and table_card(match.table).code,
            "side": next(
                s.index for s in self.real.card("Us", called=True).sides if s.name == "Us"
            ),
            "app_label": "events",
            **{"number": 1, "round": 2, "index": 0},
        }
        if key in by_key:
            return by_key[key]
        word = route.pattern.split(f":{key}>")[0].split("/")[-2]
        if key == "slug":
            return event.tournament.slug if word in ("t", "tournaments") else self.club.slug
        if key == "token":
            tokens = {"link": self.link.token, "staff": self.invitation.token}
            return (tokens | {"invitation": "partner", "setup": setup_token()})[word]
        return {
            **dict.fromkeys(["tournaments", "tournament"], event.tournament),
            **dict.fromkeys(["rules", "houserules"], self.rules),
            **dict.fromkeys(["members", "player", "players"], self.ward),
            "registrations": self.player,
            **dict.fromkeys(["waiting", "mutes"], self.other),
            "entries": event.ours,
            "matches": match,
            "rounds": match.round,
            "games": game,
            "club": self.club,
            "rating": self.rating,
            "membership": self.ward.memberships.get(),
            "staff": self.people["scorekeeper"],
            "invitations": self.invitation,
            "wanted": self.wanted,
            "reports": self.report,
            "messages": self.message,
            "sanctions": self.sanction,
            "seat-offers": self.offer,
        }[word].pk


def _area_of(route):
    return next((area for area, names in AREAS.items() if route.name in names), None)


def _session_of(person):
    client = Client()
    if person:
        client.force_login(person)
    return {name: cookie.value for name, cookie in client.cookies.items()}

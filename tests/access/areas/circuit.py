"""The routes of schedules, ladders and series.

On the ladder the player has challenged the other member, who has offered another time. On the
ladder of pairs the other has asked the player to be their partner.
"""

from datetime import timedelta

from django.utils import timezone

from tests.access.visitors import ANY_DIRECTOR, ANYONE, DIRECTORS, NOBODY, PLAYER, SIGNED_IN
from tournaments.circuit.ladders.challenges import make_challenge, offer_time
from tournaments.circuit.ladders.joining import join_ladder
from tournaments.circuit.ladders.managing import create_ladder
from tournaments.circuit.models import Schedule
from tournaments.circuit.series.managing import create_series

ADMIN = {
    DIRECTORS: """circuit_schedule_add circuit_schedule circuit_schedule_settings circuit_ladder_add
        circuit_ladder circuit_ladder_settings circuit_series_add circuit_series
        circuit_series_settings circuit_ladder_links""",
    ANY_DIRECTOR: "circuit_home",
}
API = {
    NOBODY: "challenge-decline",
    DIRECTORS: """schedules schedule ladders ladder all-series series series-add series-remove
        climbers climber challenge-call-off""",
    PLAYER: "challenges challenge-accept challenge-offer challenge-withdraw climber-accept",
    PLAYER | DIRECTORS: "climber.delete",
    SIGNED_IN: "ladder-join",
    ANYONE: """schedules.get schedule.get schedule-events ladders.get ladder.get ladder-standings
        all-series.get series.get series-standings challenges.get challenge""",
}
PAGES = {
    PLAYER: "ladder-challenge.post ladder-answer ladder-accept-partner",
    PLAYER | DIRECTORS: "ladder-leave",
    SIGNED_IN: "ladder-join ladder-challenge",
    ANYONE: "ladder series schedule",
}


def furnish(world):
    own, player, other = {"club": world.club, "by": world.owner}, world.player, world.other
    world.series = create_series(name="Months", **own)
    world.schedule = Schedule.objects.create(
        club=world.club,
        slug="nightly",
        name="Nightly",
        template=world.coming.tournament,
        weekdays=[0],
        times=["19:00"],
    )
    world.ladder = create_ladder(name="Singles", kind="players", **own)
    world.defender = join_ladder(ladder=world.ladder, by=other)
    join_ladder(ladder=world.ladder, by=player)
    world.challenge = make_challenge(
        ladder=world.ladder, defender_id=world.defender.pk, starts_at=_soon(), by=player
    )
    offer_time(challenge=world.challenge, starts_at=_soon(), by=other)
    world.pairs = create_ladder(name="Pairs", **own)
    world.asked = join_ladder(ladder=world.pairs, by=other, partner=player.username)


def value(world, route, key):
    name = route.name.split(":")[-1]
    if key == "tournament":
        return world.real.tournament.slug
    if name.startswith("circuit_") and name.endswith("_add"):
        return world.club.slug
    if name in ("climber", "climber-accept", "ladder-accept-partner", "ladder-leave"):
        return world.pairs.slug if key == "slug" else world.asked.pk
    if key == "pk" and name == "ladder-challenge":
        return world.defender.pk
    if key == "pk" and name.startswith(("challenge", "ladder-answer")):
        return world.challenge.pk
    kind = next((kind for kind in ("schedule", "series") if kind in name), "ladder")
    return getattr(getattr(world, kind), key)


def body(world, route):
    named = {"club": world.club.slug, "name": "New"}
    days = {"template": world.coming.tournament.slug, "weekdays": ["mon"], "times": ["19:00"]}
    return {
        "api:schedules": named | days,
        "api:ladders": named,
        "api:all-series": named,
        "api:challenges": {"defender": world.defender.pk},
        "api:challenge-offer": {"starts_at": _soon().isoformat()},
        "ladder-challenge": {"starts_at": f"{_soon():%Y-%m-%dT%H:%M}"},
        "ladder-answer": {"do": "withdraw"},
    }.get(route.name, {})


def _soon():
    return timezone.now() + timedelta(days=2)

"""The health check and the status page, as workers come and go."""

import asyncio
from types import SimpleNamespace

import pytest
import time_machine
import yaml
from celery.canvas import Signature
from celery.signals import task_postrun
from django.core.cache import cache
from django.urls import reverse
from django.utils import timezone
from redis import ConnectionError as RedisIsAway

from gameplay.games import downtime
from spades_site.pulse import Pulse
from tests.match_day import OnlineEvent
from tests.servers import ROOT
from tournaments.desk.status import vitals
from tournaments.desk.tasks import probe
from tournaments.players.models import Player

pytestmark = pytest.mark.django_db


@pytest.fixture
def run_for(monkeypatch):
    """Lets time pass, in which all but the `dead` do their work."""
    queued, pulse = [], Pulse(None)
    monkeypatch.setattr(Signature, "apply_async", lambda work: queued.append(work))

    def run(seconds, dead=()):
        for _ in range(seconds // vitals.PULSE_SECONDS):
            clock.shift(vitals.PULSE_SECONDS)
            if "sweep" not in dead:
                downtime.beat(timezone.now())
            pulse.beat()
            for work in [work for work in queued if work.options["queue"] not in dead]:
                queued.remove(work)
                probe(*work.args)

    with time_machine.travel(timezone.now(), tick=False) as clock:
        vitals.begin_watching()
        yield run


def health(client, **query):
    response = client.get("/healthz", query)
    return response.status_code, response.json()["status"]


def test_healthz_waits_for_workers_to_start_and_then_notices_a_dead_one(client, run_for, caplog):
    run_for(25, dead=vitals.PATIENCE)
    assert health(client) == (200, "ok")
    run_for(60)
    run_for(35, dead=["bots", "sweep"])
    assert health(client) == (503, "not running: bots, sweep")
    assert health(client, only="bots") == (503, "not running: bots")
    assert health(client, only="web") == health(client, only="default") == (200, "ok")
    assert health(client, only="bot")[0] == 400
    assert caplog.text.count("Not running: bots") == 1
    run_for(5)
    assert health(client) == (200, "ok")


def test_a_worker_with_a_backlog_is_slow_but_not_dead(client, run_for):
    task = SimpleNamespace(request=SimpleNamespace(delivery_info={"routing_key": "bot_games"}))
    for _ in range(3):
        run_for(40, dead=["bot_games"])
        task_postrun.send(sender=probe, task=task)
    assert health(client) == (200, "ok")
    assert {part.name: part.delay for part in vitals.parts()}["bot_games"] == 115


def test_the_owner_sees_tables_sockets_and_delays_even_without_redis(client, run_for, monkeypatch):
    event = OnlineEvent(entries=4)
    event.sit("A 1", "A 2", "D 1", "D 2")
    Player.objects.filter(pk=event.organizer.pk).update(is_superuser=True)
    client.force_login(event.organizer)
    run_for(40, dead=["bots"])

    async def open_socket(*asgi):
        vitals.note_sockets(pulse._sockets)

    pulse = Pulse(open_socket)
    asyncio.run(pulse({"type": "websocket"}, None, None))
    address = reverse("admin:site_status")
    assert address in client.get(reverse("admin:site_settings")).text
    page = client.get(address)
    assert page.context["places"] == [(event.tournament.name, 1, 1, 0)]
    assert (page.context["sockets"], pulse._sockets) == (1, 0)
    assert "Not running: bots." in page.text
    assert "35.00&nbsp;s" in page.text

    def away(*keys):
        raise RedisIsAway

    monkeypatch.setattr(cache, "get_many", away)
    assert "Redis cannot be reached." in client.get(address).text
    assert health(client) == (503, "Redis cannot be reached")
    assert health(client, only="web") == (200, "ok")


def test_compose_checks_each_worker_by_its_own_queue_and_starts_them_after_the_web_alone():
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    assert "/healthz?only=web" in services["web"]["healthcheck"]["test"][-1]
    checked = []
    for service in services.values():
        if (command := service.get("command", [""]))[0] == "celery":
            *_, program, part = service["healthcheck"]["test"]
            compile(program, "health check", "exec")
            assert part == ("sweep" if "beat" in command else command[5])
            checked.append(part)
    assert checked == list(vitals.PATIENCE)

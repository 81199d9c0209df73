"""Webhooks, with a stand-in resolver that knows only this test's own receivers."""

import re
import shutil
import socket
import ssl
import subprocess
from datetime import timedelta
from ipaddress import ip_address, ip_network

import pytest
import time_machine
from django.utils import timezone

from tests.api.clients import ApiEvent, Caller
from tests.api.receivers import TRICKLE, Receiver
from tests.events import Event, make_organizer, make_player, work
from tests.servers import ROOT
from tournaments.players.clubs import add_organizer
from tournaments.players.roles import Role
from tournaments.webhooks import addresses, posting, queueing, tasks
from tournaments.webhooks.addresses import Barred
from tournaments.webhooks.models import Delivery, Webhook


@pytest.fixture(autouse=True)
def names(monkeypatch):
    known = {"hook.test": ["127.0.0.1"], "127.0.0.1": ["127.0.0.1"]}

    def resolve(host):
        if host not in known:
            raise socket.gaierror
        return known[host]

    monkeypatch.setattr(addresses, "resolve", resolve)
    return known


@pytest.fixture
def receiver(settings):
    settings.WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
    with Receiver() as server:
        server.url = f"http://hook.test:{server.port}/in?key=hush"
        yield server


def is_genuine(secret, message):
    """As docs/webhooks.md has it."""
    example = {}
    exec(
        re.search(r"```python\n(.*?)```", (ROOT / "docs/webhooks.md").read_text(), re.S)[1], example
    )
    return example["is_genuine"](secret, message.headers, message.body)


def test_standings_are_pushed_signed_tried_again_and_logged(
    db, receiver, django_assert_num_queries
):
    event = ApiEvent("round_robin", "ABC")
    hooks = f"clubs/{event.organizer.club.slug}/webhooks/"
    made = event.ok("post", hooks, {"url": receiver.url})
    hook, log = f"{hooks}{made['id']}/", f"{hooks}{made['id']}/deliveries/"
    Event("round_robin", 2)
    Event("round_robin", 2, organizer=event.organizer, start=False)
    work()
    assert receiver.received == []
    assert made["secret"] not in str(event.all(hooks))
    assert "hush" not in str(event.all(f"clubs/{event.organizer.club.slug}/log/"))

    event.beat("B", "C")
    (first,) = receiver.received
    assert (first.path, first.headers["Host"]) == ("/in?key=hush", f"hook.test:{receiver.port}")
    assert (first.json["type"], first.json["data"]) == ("standings.updated", event.standings())
    assert is_genuine(made["secret"], first)
    first.body += b" "
    assert not is_genuine(made["secret"], first)
    with django_assert_num_queries(1):
        assert tasks.owed() == []

    receiver.answers = [500, 503]
    event.beat("A", "C")
    event.beat("A", "B")
    assert [each["status"] for each in event.all(log)] == ["waiting", "replaced", "delivered"]
    with time_machine.travel(timezone.now() + timedelta(seconds=11)):
        work()
    last = event.all(log)[0]
    assert (last["status"], [a["status"] for a in last["attempts"]]) == ("delivered", [503, 204])
    assert [m.headers["Webhook-Id"] for m in receiver.received[2:]] == [last["message_id"]] * 2
    assert receiver.received[-1].json["data"]["champion"]["name"] == "A"

    secret = event.ok("post", f"{hook}secret/")["secret"]
    event.ok("post", f"{log}{last['id']}/again/")
    assert is_genuine(secret, receiver.received[4])
    assert not is_genuine(made["secret"], receiver.received[4])

    event.ok("patch", hook, {"paused": True})
    event.beat("B", "A")
    event.refused(409, "post", f"{hook}ping/")
    event.ok("patch", hook, {"paused": False})
    assert len(receiver.received) == 5
    event.ok("delete", hook)
    assert event.all(hooks) == []


def test_a_delivery_is_given_up_and_the_log_is_kept_short(db, receiver, settings, monkeypatch):
    owner = make_organizer()
    api, hooks = Caller(owner), f"clubs/{owner.club.slug}/webhooks/"
    hook = f"{hooks}{api.ok('post', hooks, {'url': receiver.url})['id']}/"
    receiver.answers = [500] * 20
    api.ok("post", f"{hook}ping/")
    for day in range(1, 10):
        with time_machine.travel(timezone.now() + timedelta(days=day)):
            work()
    (given_up,) = api.all(f"{hook}deliveries/")
    assert (given_up["status"], given_up["type"], given_up["tournament"]) == (
        "failed",
        "ping",
        None,
    )
    assert len(given_up["attempts"]) == len(receiver.received) == 8

    settings.WEBHOOK_NETWORKS = []
    monkeypatch.setattr(queueing, "LOG_LENGTH", 1)
    api.ok("post", f"{hook}ping/")
    (barred,) = api.all(f"{hook}deliveries/")
    assert (barred["status"], len(receiver.received)) == ("failed", 8)
    assert "hook.test is a private or loopback address" in barred["attempts"][0]["error"]

    own = [f"http://{host}:{receiver.port}/" for host in ("127.0.0.1", "LOCALHOST.")]
    odd = [
        "ftp://a.test/",
        "http://u:p@a.test/",
        "http://a.test/a\nb",
        "http://[",
        "http://a..test",
    ]
    for url in [*own, *odd, "http://a.test:99999/", "a.test"]:
        assert "url" in api.refused(400, "patch", hook, {"url": url})["fields"]
    for _ in range(4):
        api.ok("post", hooks, {"url": receiver.url})
    api.refused(409, "post", hooks, {"url": receiver.url})


def test_only_public_addresses_are_allowed():
    """Nothing is connected to here."""
    private = """127.0.0.1 10.0.0.1 172.16.0.1 192.168.0.1 169.254.0.1 100.64.0.1 0.0.0.0 224.0.0.1
        255.255.255.255 :: ::1 fe80::1 fec0::1 fd00::1 ff0e::1 ::ffff:127.0.0.1 ::127.0.0.1
        64:ff9b::10.0.0.1 2002:a00:1::"""
    public = ["11.0.0.1", "2600::1", "::ffff:11.0.0.1", "64:ff9b::11.0.0.1"]
    assert [a for a in private.split() + public if addresses.is_allowed(ip_address(a))] == public


def test_every_redirect_and_every_answer_of_the_resolver_is_checked(receiver, names):
    with Receiver("127.0.0.2") as inner:
        names |= {"inner.test": ["127.0.0.2"], "both.test": ["127.0.0.1", "127.0.0.2"]}
        receiver.answers = ["/moved"]
        assert posting.post(receiver.url, b"{}", {}) == 204
        assert receiver.received[-1].path == "/moved"
        for answers, cause in (
            ([f"http://inner.test:{inner.port}/"], "inner.test is a private"),
            ([f"http://both.test:{inner.port}/"], "both.test is a private"),
            (["ftp://hook.test/"], "not a web address"),
            (["/round"] * 4, "more than 3 times"),
        ):
            receiver.answers = answers
            with pytest.raises(Barred, match=cause):
                posting.post(receiver.url, b"{}", {})
        assert inner.received == []


def test_it_connects_to_the_address_that_was_checked(receiver, monkeypatch):
    answers, connect, reached = [["127.0.0.1"]], socket.create_connection, []
    monkeypatch.setattr(addresses, "resolve", lambda host: answers.pop())
    monkeypatch.setattr(
        socket, "create_connection", lambda to, *rest: reached.append(to) or connect(to, *rest)
    )
    assert posting.post(receiver.url, b"{}", {}) == 204
    assert reached == [("127.0.0.1", receiver.port)]


def test_a_receiver_that_trickles_or_has_no_name_is_unanswered(receiver, monkeypatch):
    monkeypatch.setattr(posting, "SECONDS", 0.3)
    receiver.answers = [TRICKLE]
    with pytest.raises(posting.Unanswered, match="no answer within"):
        posting.post(receiver.url, b"{}", {})
    with pytest.raises(posting.Unanswered, match="name was not found"):
        posting.post("http://unknown.test/", b"{}", {})


def test_https_checks_the_name_and_never_falls_back(receiver, names, tmp_path, monkeypatch):
    openssl = shutil.which("openssl") or pytest.skip("needs openssl")
    making = """req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=hook.test
        -addext subjectAltName=DNS:hook.test -keyout key -out certificate"""
    subprocess.run([openssl, *making.split()], cwd=tmp_path, check=True, capture_output=True)
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(tmp_path / "certificate", tmp_path / "key")
    trusting = ssl.create_default_context(cafile=tmp_path / "certificate")
    monkeypatch.setattr(posting, "tls", lambda: trusting)
    names["other.test"] = ["127.0.0.1"]
    with Receiver(tls=serving) as secure:
        assert posting.post(f"https://hook.test:{secure.port}/", b"{}", {}) == 204
        with pytest.raises(posting.Unanswered, match="certificate"):
            posting.post(f"https://other.test:{secure.port}/", b"{}", {})
        secure.answers = [receiver.url]
        with pytest.raises(Barred, match="plain HTTP"):
            posting.post(f"https://hook.test:{secure.port}/", b"{}", {})


def test_a_director_manages_webhooks_in_the_admin(db, client, receiver):
    owner = make_organizer()
    client.force_login(owner)
    assert "/admin/webhooks/" in client.get("/admin/").text
    new = {"club": owner.club.pk, "url": "nonsense"}
    assert "Give an address such as" in client.post("/admin/webhooks/", new).text
    page = client.post("/admin/webhooks/", new | {"url": receiver.url}).url

    def press(action, **more):
        client.post(page, {"action": action, **more})
        work()
        return client.get(page).text

    receiver.answers = [500]
    assert "Try 1: It answered 500." in press("ping")
    assert "Try 1: It answered 204." in press("again", delivery=Delivery.objects.get().pk)
    assert "no longer in the log" in press("again", delivery="x")
    before = Webhook.objects.get().secret
    assert before not in press("secret")
    assert "/elsewhere" in press("move", url=f"{receiver.url}/elsewhere")
    assert "Resume" in press("pause")
    client.post(page, {"action": "delete"})
    assert not Webhook.objects.exists()


def test_a_webhook_stops_when_its_director_leaves_until_another_takes_it_over(db, receiver):
    event, director = ApiEvent("open_play", "ABCD"), make_player()
    club = event.organizer.club
    add_organizer(club=club, player=director, role=Role.DIRECTOR)
    hooks = f"clubs/{club.slug}/webhooks/"
    hook = f"{hooks}{Caller(director).ok('post', hooks, {'url': receiver.url})['id']}/"
    event.ok("patch", f"clubs/{club.slug}/staff/{director.pk}/", {"role": "member"})
    event.ok("post", f"{hook}ping/")
    work()
    assert receiver.received == []
    assert "no longer directs" in Delivery.objects.get().attempts[0]["error"]
    for paused in (True, False):
        event.ok("patch", hook, {"paused": paused})
    event.ok("post", f"{hook}ping/")
    work()
    assert len(receiver.received) == 1

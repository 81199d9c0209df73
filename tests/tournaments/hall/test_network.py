"""The room's address. Interfaces are stand-ins, and nothing here opens a socket."""

from datetime import timedelta

import ifaddr
import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from spades_site.room_notice import room_notice
from tests.tournaments.desk.running.desks import Desk, words
from tournaments.hall import network
from tournaments.hall.network import Obstacle, Reach, phone_url, reach_on
from tournaments.players.staff import invite

HERE = {"host": "127.0.0.1:8000"}
ROOM = {"host": "192.168.1.20:8000"}


@pytest.fixture
def machine(monkeypatch):
    def with_interfaces(host="0.0.0.0", **interfaces):
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
            for name, address in {"lo": "127.0.0.1", **interfaces}.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(network, "listening", (host, 8000))

    return with_interfaces


def test_wifi_comes_before_a_cable_and_virtual_networks_come_last(machine):
    machine(
        docker0="172.17.0.1",
        vboxnet0="192.168.56.1",
        eth0="192.168.1.20",
        eth1="169.254.3.4",
        eth2=("fd00::5", 0, 0),
        wlan0="10.0.0.7",
    )
    hosts = ["10.0.0.7", "192.168.1.20", "192.168.56.1", "172.17.0.1"]
    assert reach_on("0.0.0.0", 8000).origins == tuple(f"http://{host}:8000" for host in hosts)
    assert reach_on("::", 8000).origins == ("http://[fd00::5]:8000",)
    assert reach_on("192.168.1.20", 81).origins == ("http://192.168.1.20:81",)


def test_each_obstacle_is_told_apart(machine, settings):
    machine(eth0="169.254.3.4")
    assert reach_on("0.0.0.0", 8000).obstacle is Obstacle.NO_NETWORK
    machine(wlan0="192.168.1.20")
    assert reach_on("127.0.0.1", 8000).obstacle is Obstacle.LOOPBACK
    settings.ALLOWED_HOSTS = ["spades.example"]
    assert reach_on("0.0.0.0", 8000).obstacle is Obstacle.HOSTS


@pytest.mark.parametrize(
    ("listening", "browsing", "linked"),
    [
        ("0.0.0.0", "127.0.0.1:8000", "192.168.1.20:8000"),
        ("0.0.0.0", "localhost:8000", "192.168.1.20:8000"),
        ("0.0.0.0", "0.0.0.0:8000", "192.168.1.20:8000"),
        ("0.0.0.0", "10.0.0.7:8000", "10.0.0.7:8000"),
        ("127.0.0.1", "spades.example", "spades.example"),
        ("127.0.0.1", "127.0.0.1:8000", "127.0.0.1:8000"),
    ],
)
def test_only_a_local_address_is_swapped_for_the_rooms(machine, rf, listening, browsing, linked):
    machine(listening, wlan0="192.168.1.20")
    assert phone_url(rf.get("/", headers={"host": browsing}), "/s/") == f"http://{linked}/s/"


def test_the_terminal_gets_every_address_and_a_code_that_it_can_draw():
    reach = Reach(("http://192.168.1.20:8000", "http://10.0.0.7:8000"))
    first, *code, last = room_notice(reach, encoding="utf-8", colour=False).splitlines()
    assert first.endswith("http://192.168.1.20:8000/")
    assert last.endswith("http://10.0.0.7:8000/")
    assert set("".join(code)) == set(" ▀▄█")
    assert room_notice(reach, encoding="cp1252", colour=True).isascii()
    lost = Reach(obstacle=Obstacle.NO_NETWORK)
    assert "on no network" in room_notice(lost, encoding="utf-8", colour=False)


@pytest.mark.django_db
def test_what_is_made_for_phones_carries_the_rooms_address(machine):
    machine(wlan0="192.168.1.20")
    desk = Desk("swiss")
    for name in (
        "links",
        "tables",
        "print_slips",
        "print_table_cards",
        "print_poster",
        "projector",
    ):
        page = desk.client.get(desk.url(name), headers=HERE).text
        assert "192.168.1.20:8000/" in page, name
        assert "127.0.0.1" not in page, name


@pytest.mark.django_db
def test_a_server_on_loopback_says_how_to_let_phones_in(machine):
    machine("127.0.0.1", wlan0="192.168.1.20")
    desk = Desk("swiss")
    for name in ("run", "print_table_cards", "projector"):
        assert "--host 0.0.0.0" in desk.client.get(desk.url(name), headers=HERE).text, name
    assert 'class="qr"' not in desk.client.get(desk.url("projector"), headers=HERE).text
    hosted = desk.client.get(desk.url("run"), headers={"host": "spades.example"})
    assert 'id="phones"' not in hosted.text


@pytest.mark.django_db
def test_the_desk_counts_other_devices_for_half_an_hour(machine):
    machine(wlan0="192.168.1.20")
    desk = Desk("swiss")

    def note():
        return words(desk.client.get(desk.url("phones"), headers=HERE))

    def visit(device):
        Client().get("/s/", headers=ROOM, REMOTE_ADDR=device, SERVER_NAME="192.168.1.20")

    visit("192.168.1.20")
    assert "No phone has connected" in note()
    assert "Guest Wi-Fi" in note()
    for device in ("192.168.1.31", "192.168.1.31", "192.168.1.32"):
        visit(device)
    assert "2 phones or other devices have connected" in note()
    with time_machine.travel(timezone.now() + timedelta(minutes=31)):
        assert "No phone has connected" in note()


@pytest.mark.django_db
def test_a_staff_invitation_made_on_the_laptop_opens_on_a_phone(machine):
    machine(wlan0="192.168.1.20")
    desk = Desk("swiss", start=False)
    club = desk.tournament.club
    token = invite(club=club, role="scorekeeper", by=desk.organizer).token
    page = desk.client.get(reverse("admin:players_club_change", args=[club.pk]), headers=HERE)
    assert f"http://192.168.1.20:8000/staff/{token}/" in page.text

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from tests.api.clients import Caller
from tests.events import make_player, work
from tests.mail import links_in, with_address
from tests.tournaments.desk.setup_pages import press, signed_in, text_of

pytestmark = pytest.mark.django_db

ADDRESS, PASSWORD = "ada@example.org", "a good secret"


def last_links(smtp, address=ADDRESS):
    work()
    return links_in(smtp.to(address)[-1])


def test_an_address_counts_once_its_link_is_used(smtp):
    ada = make_player("ada")
    browser, api = signed_in(ada), Caller(ada)
    assert reverse("account-email") in browser.get(reverse("account")).text
    page = browser.get(reverse("account-email"))
    assert "not your password" in text_of(press(page, "Send", address=ADDRESS, password="guess"))
    asked = press(page, "Send", address="Ada@Example.org", password=PASSWORD)
    assert f"{ADDRESS} is waiting to be confirmed" in text_of(asked)

    link, _stop = last_links(smtp)
    opened = Client().get(link)
    assert api.get("me/email/") == {"confirmed": "", "unconfirmed": ADDRESS}
    assert "Your address is confirmed" in text_of(press(opened, "Confirm"))
    assert f"Your mail goes to {ADDRESS}" in text_of(browser.get(reverse("account")))
    assert Client().post(link).status_code == 404

    press(browser.get(reverse("account-email")), "Remove my address")
    assert api.get("me/email/") == {"confirmed": "", "unconfirmed": ""}


def test_a_link_ends_when_replaced_disowned_or_old_and_few_are_sent(smtp, time_machine):
    time_machine.move_to("2027-03-01 12:00Z", tick=False)
    api = Caller(make_player("ada"))

    def ask(address):
        api.ok("put", "me/email/", {"address": address, "password": PASSWORD})
        return last_links(smtp, address)

    bad = api.refused(400, "put", "me/email/", {"address": "a@b\nBcc: c", "password": PASSWORD})
    assert "address" in bad["fields"]
    replaced, _stop = ask("first@example.org")
    disowned, stop = ask("stranger@example.org")
    assert Client().get(replaced).status_code == 404
    press(Client().get(stop), "not theirs")
    assert Client().get(disowned).status_code == 404
    old, _stop = [ask(ADDRESS) for _again in range(3)][-1]
    api.refused(429, "put", "me/email/", {"address": ADDRESS, "password": PASSWORD})
    time_machine.shift(timedelta(days=3, seconds=1))
    assert "has expired" in text_of(Client().get(old))


def test_a_forgotten_password_is_replaced_through_mail(smtp):
    ada = with_address("ada")
    elsewhere, browser = signed_in(ada), Client()
    assert reverse("forgot-password") in browser.get(reverse("account_login")).text
    page = browser.get(reverse("forgot-password"))
    answers = [text_of(press(page, "Send", address=each)) for each in ("no@example.org", ADDRESS)]
    assert answers[0] == answers[1]
    waiting_link = ada.mail.get().path
    assert waiting_link not in str(Caller(ada, can_write=False).get("me/data/"))

    link, _stop = last_links(smtp)
    assert len(smtp.received) == 1
    assert (link.endswith(waiting_link), ada.mail.get().path) == (True, "")
    assert browser.get(link[:-2] + "/").status_code == 404
    assert "too short" in text_of(press(browser.get(link), "Set my password", password="x"))
    sign_in = press(browser.get(link), "Set my password", password="a better secret")
    press(sign_in, "Sign in", login="ada", password="a better secret")
    assert browser.get(reverse("account")).status_code == 200
    assert elsewhere.get(reverse("account")).status_code == 302
    assert Client().get(link).status_code == 404

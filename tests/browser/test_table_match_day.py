"""The table's aids and interruptions: hints, claims, conceding, pauses and substitutes."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_driver import play_until, read, take_turn
from tests.browser.table_games import BOT, OPEN, Guest

pytestmark = pytest.mark.browser

_IMPORTS = """
from gameplay.games import services
from gameplay.games.models import Game
from tests.gameplay.games.tables import game_with_a_claim
from tournaments.players.models import Player
"""


def on_the_server(site, code):
    done = site.run("shell", "--no-imports", "--command", _IMPORTS + code)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_a_practice_game_has_a_hint_and_a_tracker_and_still_fits_a_small_phone(site, new_page):
    page = new_page(width=360, height=640)
    ada = Guest(site, page)
    ada.practise()

    def follow_the_hint(page, table):
        assert page.evaluate("document.documentElement.scrollHeight") == 640, table
        page.get_by_role("button", name="Hint").click()
        page.get_by_role("button", name="Do that").click()

    play_until(page, lambda table: table.my_turn and table.tricks == 2, turn=follow_the_hint)

    page.get_by_role("button", name="Tracker").click()
    expect(page.locator("#tracker .chip")).to_have_count(sum(ada.view()["cards_left"][1:]))


def test_partners_concede_together_and_an_offer_can_be_taken_back(site, new_page):
    ada, cy = Guest(site, new_page(width=390)), Guest(site, new_page(), "Cy")
    game = ada.create({}, [OPEN, BOT, OPEN, BOT])
    for each in (ada, cy):
        each.sit(game)
        each.open(game)
    expect(cy.page.locator("#board")).to_be_visible()
    expect(cy.page.get_by_role("button", name="Hint")).to_be_hidden()

    def offer():
        ada.page.get_by_role("button", name="Options").click()
        ada.page.get_by_role("button", name="Concede the game").click()
        ada.page.get_by_role("button", name="Concede", exact=True).click()
        expect(cy.page.get_by_text("Your partner offers to concede")).to_be_visible()

    offer()
    ada.page.get_by_role("button", name="Play on").click()
    expect(cy.page.get_by_text("Your partner offers to concede")).to_be_hidden()
    offer()
    cy.page.get_by_role("button", name="Agree").click()
    cy.page.get_by_role("button", name="Concede", exact=True).click()

    expect(ada.page.locator("#ending-reason")).to_have_text("Ada & Cy conceded.")
    ada.page.get_by_role("link", name="Replay").click()
    expect(ada.page.get_by_role("button", name="Cy offers to concede")).to_be_visible()


def test_a_second_tab_and_another_device_share_the_seat(site, new_page):
    ada, phone = Guest(site, new_page()), new_page(width=390)
    ada.play_bots({})
    phone.context.add_cookies(ada.page.context.cookies())
    pages = [ada.page, ada.page.context.new_page(), phone]
    for page in pages[1:]:
        page.goto(ada.page.url)

    for page, cards in zip(pages, (13, 13, 12), strict=True):
        expect(page.locator("#hand button")).to_have_count(cards)
        take_turn(page, play_until(page, lambda table: table.my_turn))
        page.wait_for_selector("#table[data-my-turn=true]")
        for other in pages:
            other.wait_for_selector(f"#table[data-seq='{ada.view()['seq']}']")

    for page in pages:
        expect(page.locator("#hand button")).to_have_count(11)


def test_a_pause_a_substitute_and_a_claim_of_the_rest(site, new_page):
    first, second = Guest(site, new_page(), "First"), Guest(site, new_page(width=390), "Second")
    game = on_the_server(
        site,
        """
others = [Player.objects.create(username=f"claim{n}", name=f"P{n}") for n in range(3)]
game = game_with_a_claim([Player.objects.get(name="First"), *others])
services.pause_game(game=game, reason="Back in five.")
print(game.pk)""",
    )
    for each in (first, second):
        each.open(game)
    expect(first.page.locator("#paused")).to_contain_text("Back in five.")
    assert not read(first.page).my_turn

    on_the_server(
        site,
        f"""
game, sub = Game.objects.get(pk="{game}"), Player.objects.get(name="Second")
services.replace_player(game=game, seat=0, player_id=sub.pk, name=sub.name)
services.resume_game(game=game)""",
    )
    expect(first.page.get_by_text("given to someone else")).to_be_visible()
    expect(first.page.locator("#hand button")).to_have_count(0)
    second.page.get_by_role("button", name="Take my seat", exact=True).click()
    second.page.get_by_role("button", name="The rest are mine").click()
    play_until(second.page, lambda table: table.status == "finished", turn=None)
    assert [trick["winner"] for trick in second.view()["previous"]["tricks"][-3:]] == [0, 0, 0]

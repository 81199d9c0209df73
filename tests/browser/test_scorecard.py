"""The scorecard on phones in a hall: plain HTTP, by a name that the browser does not trust."""

import itertools

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

_slugs = (f"hall-{number}" for number in itertools.count(1))


@pytest.fixture(scope="module")
def desk(site):
    with site.api(site.adduser("hall-desk", organizer_of="The Hall")) as api:
        yield api


@pytest.fixture
def open_table(site, desk, new_page):
    """Start an event of one match. Gives its address in the API, and a way to seat a phone."""

    def start(rules, names=("Aces High", "Sandbaggers"), best_of=1):
        slug = next(_slugs)
        event = {"club": "the-hall", "slug": slug, "name": "Friday Spades", "venue": "in_person"}
        event |= {"rules": rules, "stages": [{"format": "single_elimination", "best_of": best_of}]}
        size = desk.post("tournaments/", json=event).raise_for_status().json()["team_size"]
        path, people = f"tournaments/{slug}/", iter(["Ruth", "Otis", "Pearl", "Clarence"])
        for name in names:
            players = [{"name": next(people)} for _ in range(size)]
            desk.post(f"{path}entries/", json={"name": name, "players": players}).raise_for_status()
        desk.post(f"{path}start/").raise_for_status()
        code = desk.get(f"{path}table-cards/").json()["results"][0]["code"]

        def seat(side, page=None):
            page = page or new_page(360, 740)
            page.goto(f"http://hall.test:{site.port}/s/")
            page.get_by_label("The table's code").fill(code.lower())
            press(page, "Open the scorecard")
            press(page, f"We are {names[side]}")
            return page

        return path, seat

    return start


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def heading(page, text):
    expect(page.locator("#stage-heading")).to_have_text(text)


def step(page, field, by):
    for _ in range(abs(by)):
        page.locator(f"#{field}-{'more' if by > 0 else 'less'}").click()


def books(page, field, count):
    step(page, field, count - int(page.locator(f"#{field}").inner_text()))


def scores(page, *expected):
    expect(page.locator(".board strong")).to_have_text([str(score) for score in expected])


def test_two_phones_keep_score_through_a_reload_an_outage_a_clash_and_a_dispute(desk, open_table):
    path, seat = open_table({"ending": {"target": 250}})
    ours, theirs = seat(0), seat(1)
    assert ours.evaluate("isSecureContext") is False

    # Ruth goes nil, and everyone else keeps the bid of 3 that the page starts from.
    step(ours, "bid-0-0", -3)
    ours.reload()
    expect(ours.locator("#bid-0-0")).to_have_text("Nil")
    press(ours, "Save the bids")
    heading(theirs, "Hand 1: books")
    press(ours, "Score the hand")
    expect(ours.get_by_role("alert")).to_have_text("The books add up to 9, not 13.")
    books(ours, "books-0-1", 5)
    press(ours, "Score the hand")
    scores(theirs, 132, 62)

    ours.context.set_offline(True)
    press(ours, "Save the bids")
    heading(ours, "Hand 2: books")
    books(ours, "books-0-0", 7)
    press(ours, "Score the hand")
    heading(ours, "Hand 3: bids")
    expect(ours.locator("#sheet")).to_contain_text("Not sent yet")
    press(theirs, "Save the bids")
    heading(theirs, "Hand 2: books")
    books(theirs, "books-1-0", 7)
    press(theirs, "Score the hand")
    scores(theirs, 192, 123)

    # What was not sent outlives the page, and meets the other phone's hand on its way in.
    address = ours.url
    ours.goto("about:blank")
    ours.context.set_offline(False)
    ours.goto(address)
    heading(ours, "Two phones differ")
    expect(ours.locator(".version")).to_contain_text(["Took 6", "Took 7"])
    press(ours, "Keep mine")
    scores(theirs, 193, 122)
    expect(theirs.locator("#notices")).to_contain_text("Aces High changed hand 2.")
    press(theirs, "OK")

    ours.context.set_offline(True)
    press(ours, "Save the bids")
    heading(ours, "Hand 3: books")
    books(ours, "books-0-0", 7)
    press(ours, "Score the hand")
    expect(ours.locator("#connection")).to_contain_text("Not sent yet")
    ours.context.set_offline(False)
    press(ours, "Send the result")
    press(theirs, "No, dispute it")
    heading(ours, "The result is disputed")
    assert desk.get(f"{path}matches/").json()["results"][0]["status"] == "disputed"

    press(ours, "Mend: Hand 3")
    step(ours, "books-0-0", -1)
    step(ours, "books-1-0", 1)
    press(ours, "Save the change")
    press(ours, "Send the result")
    expect(theirs.locator(".verdict")).to_have_text("Aces High won, 253 to 183")
    press(theirs, "Yes, confirm it")
    heading(ours, "The result is confirmed")
    expect(ours.get_by_role("button", name="Mend")).to_have_count(0)
    result = desk.get(f"{path}matches/").json()["results"][0]["result"]
    assert result["games"] == [{"scores": [253, 183]}]


def test_hands_written_past_a_games_end_with_no_connection_begin_the_next_game(open_table):
    page = open_table({"ending": {"target": 100}}, best_of=5)[1](0)

    def write_offline(game, hands):
        heading(page, f"Game {game}, hand {hands[0]}: bids")
        page.context.set_offline(True)
        for hand in hands:
            press(page, "Save the bids")
            heading(page, f"Game {game}, hand {hand}: books")
            books(page, "books-0-0", 9)
            press(page, "Score the hand")
            heading(page, f"Game {game}, hand {hand + 1}: bids")
        page.context.set_offline(False)

    write_offline(1, [1, 2])
    expect(page.locator("#notices")).to_have_text("Aces High won game 1, 126 to \u2212120.")
    write_offline(2, [1, 2, 3])
    press(page, "Start game 3 with the rest")
    scores(page, 63, "\u221260")
    write_offline(3, [2, 3])
    expect(page.locator("#notices")).to_contain_text("the game ended with hand 2")
    expect(page.locator("#carry-over")).to_have_count(0)
    press(page, "Rub out what follows hand 2")
    expect(page.locator(".verdict")).to_contain_text("Aces High won")


def test_hands_past_a_games_end_do_not_replace_a_next_game_that_another_phone_began(open_table):
    seat = open_table({"ending": {"target": 100}}, best_of=3)[1]
    ours, theirs = seat(0), seat(1)

    def write(page, game, hand, count):
        heading(page, f"Game {game}, hand {hand}: bids")
        press(page, "Save the bids")
        heading(page, f"Game {game}, hand {hand}: books")
        books(page, "books-0-0", count)
        press(page, "Score the hand")

    heading(theirs, "Game 1, hand 1: bids")
    theirs.context.set_offline(True)
    for hand in (1, 2, 3):
        write(theirs, 1, hand, 9)
    heading(theirs, "Game 1, hand 4: bids")
    theirs.context.set_offline(False)
    expect(theirs.locator("#carry-over")).to_be_visible()

    for game, hand, count in ((1, 1, 9), (1, 2, 9), (2, 1, 7)):
        write(ours, game, hand, count)
    scores(theirs, 61, 60)
    expect(theirs.locator("#carry-over")).to_have_count(0)
    press(theirs, "Rub out what follows hand 2")
    heading(theirs, "Game 2, hand 2: bids")
    scores(theirs, 61, 60)


def test_team_bids_a_renege_and_the_clock_on_a_phone_set_to_the_wrong_day(
    desk, open_table, new_page
):
    rules = {"preset": "new_york", "bidding": {"blind_behind": 0, "calls": ["little_bemo", "moon"]}}
    path, seat = open_table(rules)
    desk.post(f"{path}round-clock/", json={"action": "start", "minutes": 30}).raise_for_status()
    page = new_page(360, 740)
    page.clock.install(time="2001-01-01")
    seat(0, page)
    expect(page.get_by_role("timer")).to_contain_text("29:")

    heading(page, "Hand 1: books")
    books(page, "books-0-0", 4)
    press(page, "Score the hand")
    scores(page, 40, 90)
    page.locator("#blind-0").check()
    step(page, "bid-0-0", -1)
    press(page, "Save the bids")
    expect(page.get_by_role("alert")).to_have_text("Hand 2: a blind contract is at least 6.")
    step(page, "bid-0-0", 1)
    page.locator("#call-1-little_bemo").check()
    press(page, "Save the bids")
    heading(page, "Hand 2: books")

    page.clock.fast_forward("31:00")
    press(page, "Time is up: this is the last hand")
    books(page, "books-0-0", 3)
    page.get_by_label("Not made").check()
    page.locator("#unusual").click()
    page.locator("#renege-1").check()
    page.locator("#penalty-points-1").fill("30")
    press(page, "Score the hand")
    expect(page.locator(".verdict")).to_have_text("Aces High won, 160 to 60")


def test_three_players_name_the_dummys_declarer(open_table):
    page = open_table({"preset": "dummy"}, names=("Ruth", "Otis", "Pearl"))[1](2)
    step(page, "bid-2-0", 2)
    press(page, "Save the bids")
    expect(page.get_by_role("alert")).to_have_text("Say who plays with the dummy.")
    page.get_by_role("radio", name="Pearl").check()
    press(page, "Save the bids")
    heading(page, "Hand 1: books")
    books(page, "books-0-0", 4)
    books(page, "books-1-0", 2)
    press(page, "Score the hand")
    scores(page, 40, 20, 61)

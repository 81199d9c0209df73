"""Plays at the table through its real controls, as a person with a mouse would.

take_seat(page)
play_until(page, lambda table: table.hand == 2)
play_until([ada, ben], lambda table: table.status == "finished")
"""

import time
from dataclasses import dataclass

from playwright.sync_api import expect

PATIENCE_SECONDS = 30
BID = 3

_READ = """() => ({...document.getElementById("table").dataset,
                   summary: document.getElementById("summary").open})"""


@dataclass(frozen=True)
class Table:
    """What the page is showing, which may be behind the server."""

    status: str
    phase: str
    hand: int
    tricks: int
    my_turn: bool
    summary_is_open: bool


def read(page):
    page.wait_for_selector("#table[data-status]")
    return _read(page)


def _read(page):
    shown = page.evaluate(_READ)
    return Table(
        status=shown["status"],
        phase=shown["phase"],
        hand=int(shown["hand"]),
        tricks=int(shown["tricks"]),
        my_turn=shown["myTurn"] == "true",
        summary_is_open=shown["summary"],
    )


def remove_pauses(page):
    """Chooses the fastest speed. The browser remembers it for later tables."""
    read(page)
    page.get_by_role("button", name="Options").click()
    page.get_by_label("Speed").select_option("instant")
    page.keyboard.press("Escape")


def take_seat(page):
    """Sits down at the table that `page` has open, unless it is a game that needs no sitting."""
    remove_pauses(page)
    sit = page.locator("#sit")
    if sit.is_visible():
        sit.click()
        expect(sit).to_be_hidden()


def take_turn(page, table):
    """Makes an ordinary choice: a modest bid, the first card allowed, no calls."""
    controls = page.locator("#controls")
    if table.phase == "play":
        _click_card(page.locator(".hand-card.playable").first)
    elif table.phase in ("pass", "exchange", "discard"):
        confirm = controls.locator(".primary")
        for card in page.locator("#hand .hand-card").all():
            _click_card(card)
            if confirm.is_enabled():
                break
        confirm.click()
    elif table.phase in ("bid", "contract"):
        names = controls.locator(".number").all_inner_texts()
        name = min(names, key=lambda name: abs(int(name) - BID) if name.isdigit() else 99)
        controls.get_by_role("radio", name=name, exact=True).check()
        controls.get_by_role("button", name="Confirm Bid").click()
    elif table.phase == "announce":
        for _ in range(BID):
            controls.get_by_role("button", name="Sure tricks: one more").click()
        controls.locator(".primary").click()
    elif table.phase == "answer":
        controls.get_by_role("button").last.click()
    else:
        ordinary = ", ".join(
            f"[data-action={kind}]" for kind in ("look", "continue", "draw", "give")
        )
        controls.locator(ordinary).first.click()


def _click_card(card):
    # On its index, since the next card in the fan covers its middle.
    card.click(position={"x": 18, "y": 22})


def play_until(pages, predicate, *, turn=take_turn):
    """Takes every turn on one page or several, until `predicate` likes the first one's Table."""
    pages = pages if isinstance(pages, list | tuple) else [pages]
    for page in pages:
        read(page)
    last, deadline = None, None
    while True:
        tables = [_read(page) for page in pages]
        if predicate(tables[0]):
            return tables[0]
        if tables != last:
            last, deadline = tables, time.monotonic() + PATIENCE_SECONDS
        assert time.monotonic() < deadline, f"the table is stuck at {tables}"
        if not any(_act(page, table, turn) for page, table in zip(pages, tables, strict=True)):
            pages[0].wait_for_timeout(20)


def _act(page, table, turn):
    if table.summary_is_open:
        page.keyboard.press("Escape")
    elif table.my_turn:
        turn(page, table)
    return table.summary_is_open or table.my_turn

"""The admin's first page."""

import time_machine

from tests.leagues import Weekly, new_york


def test_a_division_is_reached_by_its_leagues_tile_and_has_none_of_its_own(db, client):
    with time_machine.travel(new_york("2027-03-01 12:00")):
        client.force_login(Weekly("AB").organizer)
        page = client.get("/admin/").text
    assert page.count("desk-tile") == 1
    assert "/admin/leagues/tuesday-league/" in page
    assert "Run your first tournament" not in page

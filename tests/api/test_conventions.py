"""What holds across routes: refusals that say what would do, and a stage that is not there."""

import pytest

from tests.api.clients import ApiEvent, Caller

pytestmark = pytest.mark.django_db


def test_a_refusal_says_what_to_send_instead():
    event = ApiEvent("swiss", start=False)
    bearer = {"Authorization": "Bearer x"}
    assert "Token KEY" in Caller().refused(401, "get", "me/", headers=bearer)["detail"]
    assert "only POST" in event.refused(405, "get", f"{event.path}start/")["detail"]
    form = event.refused(415, "patch", event.path, {"name": "x"}, format="multipart")
    assert "application/json" in form["detail"]
    changes = {"venue": "hall", "stages": [{"format": "swiss", "cut_tie": "x"}, "swiss"]}
    faults = event.refused(400, "patch", event.path, changes)["fields"]
    assert faults["venue"] == ["Give one of: online, in_person."]
    assert "lot" in faults["stages.0.cut_tie"][0]
    assert "Its fields are: format, options" in faults["stages.1"][0]


@pytest.mark.parametrize("stage", [2, 9])
def test_a_stage_outside_the_plan_has_no_standings_or_bracket_and_filters_to_nothing(stage):
    event = ApiEvent("single_elimination")
    for whole in ("standings/", "standings.csv", "bracket/"):
        refusal = event.refused(404, "get", event.path + whole, {"stage": stage})
        assert refusal["detail"] == f"This tournament has no stage {stage}."
    for listed in ("matches/", "rounds/", "deals/", "live/"):
        assert event.all(event.path + listed, stage=stage) == []


@pytest.mark.parametrize("kind", ["ladders", "series"])
def test_a_ladder_and_a_series_are_polled_as_a_tournament_is(kind):
    event, stranger = ApiEvent("swiss", names="", start=False), Caller()
    event.ok("post", f"{kind}/", {"club": event.organizer.club.slug, "slug": "top", "name": "Top"})
    path = f"{kind}/top/standings/"
    seen = {"If-None-Match": stranger.send("get", path)["ETag"]}
    assert stranger.send("get", path, headers=seen).status_code == 304
    if kind == "series":
        event.ok("patch", "series/top/", {"best": 3})
    else:
        event.ok("post", "ladders/top/climbers/", {"players": [{"name": "Al"}, {"name": "Bo"}]})
    assert stranger.send("get", path, headers=seen).status_code == 200

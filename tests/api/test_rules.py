import json
from pathlib import Path

import pytest
from rest_framework.test import APIClient

from gameplay.rules import PRESETS, resolve_rules
from tests.api.clients import Caller
from tests.events import make_organizer
from tournaments.formats import FORMATS, TIEBREAKS

CASES = json.loads((Path(__file__).parents[1] / "gameplay/rules/scoring.json").read_text())
anyone = Caller()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_sheet_gets_its_answer(case):
    if "answer" in case:
        assert anyone.send("post", "score/", case["sheet"]).json() == case["answer"]
    else:
        assert anyone.refused(400, "post", "score/", case["sheet"])["detail"] == case["refused"]


def test_scoring_needs_no_csrf_token_from_someone_signed_in(db):
    browser = APIClient(enforce_csrf_checks=True)
    browser.force_login(make_organizer())
    assert browser.post("/api/v1/score/", CASES[0]["sheet"]).status_code == 200
    assert browser.post("/api/v1/tournaments/", {}).status_code == 403


def test_presets_are_listed_resolved_and_described():
    listed = anyone.get("rules/")
    assert listed["next"] is None
    assert [preset["name"] for preset in listed["results"]] == list(PRESETS)
    standard = listed["results"][0]
    assert standard["rules"] == resolve_rules({"preset": "standard"}).to_json()
    assert "500" in standard["description"]


def test_a_rule_set_is_resolved_or_refused_by_its_option():
    checked = anyone.send("post", "rules/check/", {"rules": {"ending": {"target": 250}}}).json()
    assert checked["headline"].endswith("to 250")
    refusal = anyone.refused(400, "post", "rules/check/", {"rules": {"ending": {"aim": 250}}})
    assert list(refusal["fields"]) == ["rules.ending.aim"]


def test_formats_are_listed_with_their_options_and_tiebreaks_with_their_meaning():
    formats = {each["name"]: each for each in anyone.all("formats/")}
    assert list(formats) == list(FORMATS)
    assert "rounds" in formats["swiss"]["options"]["properties"]
    assert [each["name"] for each in anyone.all("tiebreaks/")] == list(TIEBREAKS)


def test_every_ready_plan_for_a_field_can_be_estimated():
    plans = {plan["name"]: plan for plan in anyone.all("plans/", entries=16)}
    assert "small_club" not in plans
    sizes = {
        name: anyone.send(
            "post", "plans/estimate/", {"entries": 16, "stages": plan["stages"]}
        ).json()
        for name, plan in plans.items()
    }
    assert all("stages" in size for size in sizes.values()), sizes
    evening = [(s["rounds"], s["matches"], s["tables"]) for s in sizes["one_evening"]["stages"]]
    assert evening == [(3, 24, 8), (2, 3, 2)]


def test_a_plan_that_cannot_work_is_refused_with_what_would():
    plan = {"entries": 4, "stages": [{"format": "swiss", "options": {"rounds": 5}}]}
    refusal = anyone.refused(400, "post", "plans/estimate/", plan)
    assert "at most 3" in refusal["fields"]["stages.0.options.rounds"][0]


def test_a_club_saves_changes_and_deletes_a_rule_set(db):
    organizer = make_organizer()
    caller, path = Caller(organizer), f"clubs/{organizer.club.slug}/rules/"
    saved = caller.ok("post", path, {"name": "Short", "rules": {"ending": {"target": 250}}})
    assert "name" in caller.refused(400, "post", path, {"name": "Short", "rules": {}})["fields"]
    caller.ok("put", f"{path}{saved['id']}/", saved | {"name": "Quick"})
    assert [(r["name"], r["rules"]["ending"]["target"]) for r in caller.all(path)] == [
        ("Quick", 250)
    ]
    caller.ok("delete", f"{path}{saved['id']}/")
    assert caller.all(path) == []

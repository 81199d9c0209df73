import json

import pytest
from django.core.management import call_command

from api.urls import version_1
from tests.servers import ROOT

pytestmark = pytest.mark.django_db


def test_the_schema_is_valid_has_no_warning_and_is_the_one_in_the_docs(tmp_path):
    file = tmp_path / "schema.json"
    call_command("spectacular", validate=True, fail_on_warn=True, file=file, format="openapi-json")
    paths = json.loads(file.read_text())["paths"]
    assert len(paths) == len(version_1)
    matches = paths["/api/v1/tournaments/{slug}/matches/"]["get"]["parameters"]
    assert {each["name"] for each in matches} >= {"status", "stage", "round", "entry", "page_size"}
    is_current = json.loads(file.read_text()) == json.loads(
        (ROOT / "docs/openapi.json").read_text()
    )
    assert is_current, "The API has changed. Run scripts/openapi."


def test_the_schema_lists_the_answers_that_do_not_come_from_a_route_itself():
    paths = json.loads((ROOT / "docs/openapi.json").read_text())["paths"]
    write = paths["/api/v1/matches/{id}/result/"]["put"]
    assert write["responses"].keys() == {"200", "4XX", "429", "503", "507"}
    for kind in ("tournaments", "leagues", "ladders", "series"):
        poll = paths[f"/api/v1/{kind}/{{slug}}/standings/"]["get"]
        assert poll["responses"].keys() == {"200", "304", "4XX", "503"}

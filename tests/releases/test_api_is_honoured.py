"""The API keeps every released schema. `tests/api` holds docs/openapi.json to the routes."""

import json
from copy import deepcopy
from pathlib import Path

import pytest

from tests.releases.contract import breaches
from tests.servers import ROOT

FROZEN = sorted(Path(__file__).parent.glob("*/openapi.json"))


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: path.parent.name)
def test_a_releases_schema_is_honoured(frozen):
    now = json.loads((ROOT / "docs/openapi.json").read_text())
    assert list(breaches(json.loads(frozen.read_text()), now)) == []


def as_json(name):
    return {"content": {"json": {"schema": {"allOf": [{"$ref": f"#/components/schemas/{name}"}]}}}}


def team():
    name, kind = {"type": "string", "maxLength": 9}, {"type": "string", "enum": ["a", "b"]}
    tags = {"type": "array", "items": {"oneOf": [{"type": "string"}, {"type": "integer"}]}}
    fields = {"name": name, "kind": kind, "seed": {"type": "integer", "nullable": True}}
    return {"type": "object", "properties": fields | {"tags": tags}, "required": ["name"]}


SMALL = {
    "paths": {
        "/t": {
            "post": {
                "operationId": "make",
                "security": [{"token": []}, {}],
                "parameters": [{"in": "query", "name": "dry", "schema": {"type": "boolean"}}],
                "requestBody": as_json("In"),
                "responses": {"201": as_json("Out") | {"headers": {"ETag": {}}}},
            }
        }
    },
    "components": {"schemas": {"In": team(), "Out": team()}},
}
OPERATION, IN, OUT = "paths /t post", "components schemas In", "components schemas Out"


@pytest.mark.parametrize(
    ("place", "value", "breach"),
    [
        (f"{IN} properties more", {"type": "string"}, None),
        (f"{IN} properties name maxLength", 10, None),
        (f"{IN} required", [], None),
        (f"{OUT} properties kind enum", ["a", "b", "c"], None),
        (f"{OUT} properties seed nullable", False, None),
        (f"{OUT} required", ["name", "kind"], None),
        ("paths /t", {}, "is gone"),
        (f"{OPERATION} operationId", "new", "has another operationId"),
        (f"{OPERATION} security", [{"token": []}], "admits fewer callers"),
        (f"{OPERATION} parameters", [], "query dry is gone"),
        (f"{OPERATION} requestBody required", True, "body is newly required"),
        (f"{OPERATION} responses", {"200": {}}, "201 is gone"),
        (f"{OPERATION} responses 201 headers", {}, "201 header ETag is gone"),
        (f"{OPERATION} responses 201 content", {}, "201 as json is gone"),
        (f"{IN} required", ["name", "kind"], "body.kind is newly required"),
        (f"{IN} properties name maxLength", 8, "body.name has a tighter maxLength"),
        (f"{IN} properties seed minimum", 1, "body.seed has a tighter minimum"),
        (f"{IN} properties seed nullable", False, "body.seed refuses null"),
        (f"{IN} properties kind enum", ["a"], "body.kind lost 'b'"),
        (f"{IN} properties kind readOnly", True, "body.kind is gone"),
        (f"{IN} properties tags items", {"type": "string"}, "body.tags[] lost one of its forms"),
        (f"{OUT} required", [], "201.name may now be missing"),
        (f"{OUT} properties name nullable", True, "201.name may now be null"),
        (f"{OUT} properties seed type", "string", "201.seed has another type"),
    ],
)
def test_a_schema_may_change_only_so_that_old_clients_work(place, value, breach):
    *steps, last = place.split()
    holder = changed = deepcopy(SMALL)
    for step in steps:
        holder = holder[step]
    holder[last] = value
    assert list(breaches(SMALL, changed)) == ([f"POST /t {breach}"] if breach else [])

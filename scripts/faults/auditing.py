"""Comparing what the site acknowledged with what it kept. It raises at the first difference."""

import json
from collections import Counter, defaultdict

from gameplay.games.verifying import verify
from tests.servers import Site

from .people import Client, Json

_FORGET_STANDINGS = """
from tournaments.standings.models import Standings
Standings.objects.all().delete()
"""
_TALLIED = ("played", "wins", "draws", "losses", "points_for", "points_against")


def audit(client: Client, web: Site, online: str, paper: str) -> str:
    hall = client.hall
    standings = {slug: _final_standings(client, slug) for slug in (online, paper)}
    matches = {slug: client.get(f"tournaments/{slug}/matches/")["results"] for slug in standings}

    kept: dict[tuple[str, int], list[Json]] = defaultdict(list)
    for match in matches[online]:
        _require_same(f"the games of match {match['id']}", len(match["games"]), 1)
        record = client.get(f"games/{match['games'][0]}/record/")
        verify(json.dumps(record).encode())
        for move in record["moves"]:
            if not move["bot"]:
                kept[record["id"], move["seat"]].append(move["action"])
        scores = [side["score"] for side in record["scores"]]
        _require_same(f"the scores of match {match['id']}", _scores(match), scores)
    _require_same("people's moves", dict(kept), dict(hall.moves))
    entered = {match["id"]: _scores(match) for match in matches[paper]}
    _require_same("the entered results", entered, hall.results)

    for slug, played in matches.items():
        for match in played:
            versions = client.get(f"matches/{match['id']}/results/")["results"]
            statuses = [version["status"] for version in versions]
            _require_same(f"the results of match {match['id']}", statuses, ["confirmed"])
        rows = {r["entry"]["id"]: [r[key] for key in _TALLIED] for r in standings[slug]["rows"]}
        _require_same(f"the standings of {slug}", rows, _tally(played))

    # The tally leaves out ranks and tiebreaks, so the site counts those again from nothing.
    done = web.run("shell", "-c", _FORGET_STANDINGS)
    assert done.returncode == 0, done.stderr
    for slug, stored in standings.items():
        fresh = _final_standings(client, slug, other_than=stored["updated_at"])
        _require_same(f"the ranking of {slug}", stored["rows"], fresh["rows"])
    return (
        f"All {len(matches[online])} games finished. {hall.moves_made} acknowledged moves and "
        f"{len(entered)} entered results were each kept once. The standings equal a fresh count."
    )


def _final_standings(client: Client, slug: str, other_than: str = "") -> Json:
    while True:
        found: Json = client.get(f"tournaments/{slug}/standings/")
        counted = found["rows"] and found["current"] and found["updated_at"] != other_than
        if counted and found["status"] == "finished":
            return found
        client.hall.pause(0.3)


def _scores(match: Json) -> list[int]:
    (game,) = match["result"]["games"]
    return list(game["scores"])


def _tally(matches: list[Json]) -> dict[int, list[int]]:
    totals: dict[int, Counter[str]] = defaultdict(Counter)
    for match in matches:
        scores = _scores(match)
        for side, ours, theirs in zip(match["sides"], scores, reversed(scores), strict=True):
            outcome = "wins" if ours > theirs else "losses" if ours < theirs else "draws"
            figures = {"played": 1, outcome: 1, "points_for": ours, "points_against": theirs}
            totals[side["entries"][0]].update(figures)
    return {entry: [total[key] for key in _TALLIED] for entry, total in totals.items()}


def _require_same(what: str, found: object, expected: object) -> None:
    assert found == expected, f"{what}: the site has {found}, but should have {expected}"

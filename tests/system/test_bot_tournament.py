import pytest

from tests.bot_cup import run_bot_cup


def check_bot_cup(site):
    standings = run_bot_cup(site, site.adduser("ada", "Bots"))
    with site.api() as api:
        matches = api.get("tournaments/bot-cup/matches/").json()["results"]
    assert [match["status"] for match in matches] == ["finished"] * 31
    assert all(len(match["games"]) == 1 for match in matches)
    assert all(max(match["result"]["games"][0]["scores"]) >= 500 for match in matches)
    final = matches[-1]
    champion = final["sides"][final["result"]["winner"]]["name"]
    assert [row["entry"]["name"] for row in standings["rows"] if row["rank"] == 1] == [champion]
    assert len(standings["rows"]) == 16
    assert "Traceback" not in site.log


def test_sixteen_bot_teams_reach_a_champion_on_the_embedded_size(embedded):
    check_bot_cup(embedded.start())


@pytest.mark.services
def test_sixteen_bot_teams_reach_a_champion_on_the_scaled_size(scaled):
    check_bot_cup(scaled)
    assert not (scaled.folder / "data" / "spadework.sqlite3").exists()

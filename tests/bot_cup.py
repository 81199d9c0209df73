"""Sixteen bot teams, four groups and a play-off, run through the API of a real site."""

from tests.servers import wait_for


def run_bot_cup(site, token):
    """Start it, touch nothing, and give its final standings."""
    with site.api(token) as api:
        stages = [
            {"format": "round_robin", "options": {"groups": 4}, "advance": 2},
            {"format": "single_elimination"},
        ]
        body = {"club": "bots", "slug": "bot-cup", "name": "Bot Cup", "stages": stages}
        api.post("tournaments/", json=body).raise_for_status()
        for number in range(1, 17):
            team = {"name": f"Team {number}", "players": [{"bot": "standard"}] * 2}
            api.post("tournaments/bot-cup/entries/", json=team).raise_for_status()
        api.post("tournaments/bot-cup/start/").raise_for_status()

    def final_standings():
        standings = anyone.get("tournaments/bot-cup/standings/").json()
        return standings["status"] == "finished" and standings["current"] and standings

    with site.api() as anyone:
        return wait_for(final_standings, seconds=600, what="a champion")

"""A contest's figures, as JSON and as text."""

from collections import defaultdict
from math import sqrt
from typing import Any

from gameplay.rules import overrides

from .contest import Contest
from .playing import Outcome, Tally

Z = 1.959964
"""For 95% intervals."""


def wilson(wins: float, games: int) -> tuple[float, float]:
    middle = (wins + Z * Z / 2) / (games + Z * Z)
    half = Z * sqrt(wins * (games - wins) / games + Z * Z / 4) / (games + Z * Z)
    return max(0.0, middle - half), min(1.0, middle + half)


class Report:
    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.games = self.wins = self.draws = 0
        self.a, self.b = Tally(), Tally()
        # By run of deals, since its games are not independent: A's lead in points, and the hands.
        self._runs: defaultdict[int, list[float]] = defaultdict(lambda: [0.0, 0.0])

    def add(self, outcome: Outcome) -> None:
        sides = self.contest.rules.sides
        self.games += 1
        self.wins += outcome.won == 1
        self.draws += outcome.won == 0.5
        self.a.add(outcome.a)
        self.b.add(outcome.b)
        run = self._runs[outcome.number // sides]
        run[0] += outcome.a.counts["points"] - outcome.b.counts["points"] / (sides - 1)
        run[1] += outcome.a.counts["hands"]

    @property
    def win_rate(self) -> float:
        return (self.wins + self.draws / 2) / self.games

    def lead(self) -> tuple[float, tuple[float, float] | None]:
        """A's points a hand less B's, and the interval, which needs two runs of deals."""
        runs, hands = self._runs.values(), self.a.counts["hands"]
        lead = sum(points for points, _ in runs) / hands
        if len(runs) < 2:
            return lead, None
        squares = sum((points - lead * played) ** 2 for points, played in runs)
        half = Z * sqrt(squares * len(runs) / (len(runs) - 1)) / hands
        return lead, (lead - half, lead + half)

    def to_json(self) -> dict[str, Any]:
        contest, (lead, interval) = self.contest, self.lead()
        return {
            "games": self.games,
            "wins": self.wins,
            "draws": self.draws,
            "win_rate": self.win_rate,
            "interval": list(wilson(self.wins + self.draws / 2, self.games)),
            "even_share": 1 / contest.rules.sides,
            "hands": self.a.counts["hands"],
            "lead_a_hand": lead,
            "lead_interval": list(interval) if interval else None,
            "a": _figures(contest.a, self.a),
            "b": _figures(contest.b, self.b),
            "rules": overrides(contest.rules),
            "seed": contest.seed,
            "budget": contest.budget,
        }

    def __str__(self) -> str:
        found = self.to_json()
        a, b, (low, high) = found["a"], found["b"], found["interval"]
        drawn = f" and drew {self.draws}" if self.draws else ""
        lead = f"A's lead in points a hand: {found['lead_a_hand']:+.1f}"
        if interval := found["lead_interval"]:
            lead += f" (95% interval {interval[0]:+.1f} to {interval[1]:+.1f})"
        budget = f" The expert had {self.contest.budget:,} play-outs a decision."
        lines = [
            f"A is {a['name']} and B is {b['name']}. Seed {self.contest.seed}."
            + budget * ("expert" in (a["name"], b["name"])),
            f"A won {self.wins}{drawn} of {self.games} games: {self.win_rate:.1%} "
            f"(95% interval {low:.1%} to {high:.1%}). Equals would win {found['even_share']:.0%}.",
            f"{lead}, over {found['hands']} hands.",
            "",
            f"{'':24}{'A':>20}{'B':>20}",
        ]
        rows = zip(_column(a).items(), _column(b).values(), strict=True)
        return "\n".join(lines + [f"{label:24}{x:>20}{y:>20}" for (label, x), y in rows])


def _figures(name: str, tally: Tally) -> dict[str, Any]:
    counts, kinds = tally.counts, ("contracts", "nils", "blind_nils")
    return {
        "name": name,
        "points_a_hand": counts["points"] / counts["hands"],
        "bags_a_hand": counts["bags"] / counts["hands"],
        **{key: int(counts[key]) for kind in kinds for key in (kind, f"{kind}_made")},
        "decisions": counts["decisions"],
        "mean_ms": 1000 * tally.seconds / max(1, counts["decisions"]),
        "longest_ms": 1000 * tally.longest,
    }


def _column(figures: dict[str, Any]) -> dict[str, str]:
    def made(kind: str) -> str:
        bid = figures[kind]
        return f"{figures[f'{kind}_made'] / bid:.0%} of {bid}" if bid else "none bid"

    return {
        "Points a hand": f"{figures['points_a_hand']:.1f}",
        "Bags a hand": f"{figures['bags_a_hand']:.2f}",
        "Contracts made": made("contracts"),
        "Nils made": made("nils"),
        "Blind nils made": made("blind_nils"),
        "Mean ms a decision": f"{figures['mean_ms']:.2f}",
        "Longest, in ms": f"{figures['longest_ms']:.1f}",
    }

"""OpenSkill's sums, and the scale on which people read them."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

NEWCOMER_POINTS = 1500
POINTS_A_MU = 40
# With fewer rated matches than this, a rating is provisional.
MATCHES_TO_SETTLE = 10

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma


def points_of(mu: float) -> int:
    return round(NEWCOMER_POINTS + POINTS_A_MU * (mu - _MODEL.mu))


def after_match(sides: Sequence[Sequence[Skill]], places: Sequence[int]) -> list[list[Skill]]:
    """Equal places are a draw between those sides."""
    teams = [[_MODEL.rating(*skill) for skill in side] for side in sides]
    rated = _MODEL.rate(teams, ranks=list(places))
    return [[Skill(each.mu, each.sigma) for each in team] for team in rated]

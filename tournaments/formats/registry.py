"""Every format, by the name that the API and the database use."""

from typing import Any

from tournaments.formats.double_elimination import DoubleElimination
from tournaments.formats.duplicate import Duplicate
from tournaments.formats.errors import PlanError
from tournaments.formats.interface import Format, FormatOptions
from tournaments.formats.manual import Manual
from tournaments.formats.model import Plan
from tournaments.formats.open_play import OpenPlay
from tournaments.formats.rotating_partners import RotatingPartners
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.single_elimination import SingleElimination
from tournaments.formats.swiss import Swiss

FORMATS: dict[str, Format[Any]] = {
    "round_robin": RoundRobin(),
    "single_elimination": SingleElimination(),
    "double_elimination": DoubleElimination(),
    "swiss": Swiss(),
    "open_play": OpenPlay(),
    "rotating_partners": RotatingPartners(),
    "duplicate": Duplicate(),
    "manual": Manual(),
}


def format_of(plan: Plan) -> Format[Any]:
    if plan.format not in FORMATS:
        raise PlanError(
            f"There is no format “{plan.format}”. The formats are: {', '.join(FORMATS)}.",
            field="format",
        )
    return FORMATS[plan.format]


def options_of(plan: Plan) -> FormatOptions:
    """The plan's options, checked and with the defaults filled in."""
    options: FormatOptions = format_of(plan).options(plan)
    return options

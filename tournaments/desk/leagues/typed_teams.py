"""Teams as an organizer types them: `Aces High: Ada Obi, @ben`, or a known team's name alone."""

import re
from collections.abc import Iterator, Mapping

from django import forms
from django.utils.translation import gettext as _

from tournaments.events.people import Who
from tournaments.events.roster import RosterError
from tournaments.events.roster.people import read_people
from tournaments.leagues.models import League, Team
from tournaments.leagues.teams import TeamPlan
from tournaments.players.name_keys import name_key

_BETWEEN = re.compile(r"[,;&\t]| and ")


def teams_by_name(league: League) -> dict[str, Team]:
    return {name_key(team.name): team for team in league.teams.all()}


def read_teams(text: str, known: Mapping[str, Team]) -> list[TeamPlan]:
    return [_read_team(line.strip(), known) for line in text.splitlines() if line.strip()]


def read_players(text: str) -> list[Who]:
    try:
        return [who for part in _BETWEEN.split(text) for who in _read_part(part.strip())]
    except RosterError as error:
        raise forms.ValidationError(error.cause) from None


def _read_team(line: str, known: Mapping[str, Team]) -> TeamPlan:
    if team := known.get(name_key(line)):
        return TeamPlan(team.name, id=team.pk)
    # Cells pasted from a spreadsheet have the team's name first.
    name, _mark, people = line.partition("\t") if "\t" in line else line.rpartition(":")
    players = read_players(people)
    if not name and len(players) < 2:
        sentence = _("The league has no team “%(line)s”. For a new one, write “%(line)s: players”.")
        raise forms.ValidationError(sentence % {"line": line[:60]})
    return TeamPlan(name.strip(), players)


def _read_part(part: str) -> Iterator[Who]:
    if part.startswith("@"):
        yield Who(username=part[1:])
    elif part.casefold() == "bot":
        yield Who(bot="standard")
    else:
        yield from (Who(each.name, each.email, each.phone) for each in read_people(part, 1))

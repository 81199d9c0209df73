"""A division is a tournament, so its desk can do things that the league did not ask for."""

import pytest
import time_machine

from gameplay.refusals import Conflict
from tests.leagues import Weekly, new_york, person
from tournaments.events.tournaments import delete_tournament, update_tournament
from tournaments.leagues import squads
from tournaments.leagues.leagues import update_league
from tournaments.matches.cancelling import cancel_tournament
from tournaments.matches.undoing import undo_round


@pytest.fixture
def weekly(db):
    with time_machine.travel(new_york("2027-03-01 12:00")):
        yield Weekly("AB")


def test_a_division_is_as_private_as_its_league_and_is_deleted_only_with_its_season(weekly):
    own = {"tournament": weekly.season.divisions.get().tournament, "by": weekly.organizer}
    with pytest.raises(Conflict, match="Change that in the settings of Tuesday League"):
        update_tournament(visibility="private", **own)
    update_league(league=weekly.league, visibility="private", by=weekly.organizer)
    assert update_tournament(visibility="private", name="Top", **own).visibility == "private"

    undo_round(**own)
    with pytest.raises(Conflict, match="part of Tuesday League"):
        delete_tournament(**own)


def test_a_division_cancelled_while_a_captain_waits_for_its_lock_stays_cancelled(
    weekly, monkeypatch
):
    tournament, lock = weekly.season.divisions.get().tournament, squads.lock_tournament

    def cancelled_first(pk):
        cancel_tournament(tournament=tournament, by=weekly.organizer)
        return lock(pk)

    monkeypatch.setattr(squads, "lock_tournament", cancelled_first)
    regulars = [person("A 1").pk, person("A 3").pk]
    squads.set_regulars(team=weekly.team("A"), player_ids=regulars, by=person("A 1"))

    tournament.refresh_from_db()
    assert tournament.status == "cancelled"
    assert list(tournament.matches.values_list("status", "called")) == [("void", False)]

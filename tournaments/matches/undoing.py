"""Taking back the last draw."""

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict
from tournaments.events.changes import lock_as_organizer, record, require_running
from tournaments.events.models import Tournament
from tournaments.matches import drawing
from tournaments.matches.models import Match
from tournaments.matches.settling import settle
from tournaments.matches.state import StageState, read_current
from tournaments.players.models import Player


@transaction.atomic
def undo_round(*, tournament: Tournament, by: Player) -> Tournament:
    """Take back the last draw. A stage that was drawn whole is taken back whole.

    Automatic drawing or starting is switched off, or the same round would be back in a moment.
    """
    tournament = lock_as_organizer(tournament.pk, by)
    require_running(tournament)
    state = read_current(tournament)
    keys = last_draw(state)
    if any(has_result(state, key) for key in keys):
        raise Conflict(_("That draw has a result, so it cannot be taken back."), code="has_result")
    whole = len(keys) == len(state.matches) and not (keys and state.format.paired_by_hand)
    if whole:
        drawing.take_back_stage(state.stage)
        drawing.carry_withdrawals_back(tournament)
        summary = _("Took back the draw of stage %d.") % state.stage.number
    else:
        drawing.take_back(Match.objects.filter(pk__in=[state.matches[key].id for key in keys]))
        summary = _("Took back round %d.") % state.fixtures[keys[0]].round
    if whole and state.stage.number == 1:
        tournament.status, tournament.auto_start = Tournament.Status.OPEN, False
    else:
        tournament.auto_advance = False
        settle(tournament)
    tournament.save(update_fields=["status", "auto_advance", "auto_start"])
    record(tournament, by, summary)
    return tournament


def last_draw(state: StageState) -> list[str]:
    """The keys of the fixtures that an undo would take back."""
    fixtures = state.facts.fixtures
    if state.format.drawn_whole and not any(fixture.playoff for fixture in fixtures):
        return list(state.fixtures)
    return [fixture.key for fixture in fixtures if fixture.round == fixtures[-1].round]


def has_result(state: StageState, key: str) -> bool:
    return bool(state.fixtures[key].outcome or state.matches[key].pending)

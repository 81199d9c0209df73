"""Finding room in a draw that has been made."""

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict
from tournaments import formats
from tournaments.events.changes import lock_as_organizer, record, require_running
from tournaments.events.models import Entry, Tournament
from tournaments.matches.claims import format_refusals
from tournaments.matches.models import Match, Side, Starter
from tournaments.matches.settling import settle
from tournaments.matches.state import read_current, source_columns
from tournaments.players.models import Player


@transaction.atomic
def buy_back(*, entry: Entry, by: Player) -> None:
    """Give an entry that is out another life, in a bye whose next match has not begun."""
    tournament = lock_as_organizer(entry.tournament_id, by)
    require_running(tournament)
    entry.refresh_from_db()
    if entry.status != Entry.Status.ACTIVE:
        raise Conflict(_("%s has left the tournament. Reinstate them first.") % entry.name)
    record(tournament, by, _("%s bought back in.") % entry.name)
    seat_late(tournament, entry, needs_bye=True)


def seat_late(tournament: Tournament, entry: Entry, *, needs_bye: bool) -> None:
    state = read_current(tournament)
    byes = formats.open_byes(state.facts)
    joins_later_rounds = not needs_bye and formats.admits_late_entry(state.facts)
    if not (byes or joins_later_rounds) or (state.stage.number > 1 and not needs_bye):
        raise Conflict(_("The draw has no free bye or later round to take."), code="no_room")
    seed = len(state.field_ids) + 1
    starter = Starter.objects.get_or_create(stage=state.stage, entry=entry, defaults={"seed": seed})
    if byes:
        state = read_current(tournament)
        key, index = byes[0]
        with format_refusals():
            fixture = formats.take_bye(state.facts, byes[0], starter[0].seed)
        match_id = state.matches[key].id
        Match.objects.filter(pk=match_id).update(bye=None)
        columns = source_columns(fixture.sources[index])
        Side.objects.update_or_create(match_id=match_id, index=index, defaults=columns)
    settle(tournament)

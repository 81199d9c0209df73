"""A player's rungs, when they are merged into another player."""

from django.utils.translation import gettext as _

from gameplay.refusals import Conflict
from tournaments.circuit.ladders.deadlines import lock_up_to_date
from tournaments.circuit.models import Climber
from tournaments.players.models import Player


def prepare_merge(keep: Player, duplicate: Player) -> None:
    """Which of two rungs to keep is for the organizer to say."""
    theirs = Climber.objects.of(duplicate)
    for pk in sorted(set(theirs.values_list("ladder", flat=True))):
        ladder = lock_up_to_date(pk)
        ladder.climbers.invited().of(keep).of(duplicate).delete()
        if ladder.climbers.of(keep).of(duplicate).exists():
            raise Conflict(_("They were a pair on %s, so they are two people.") % ladder.name)
        standing = ladder.climbers.standing()
        if standing.of(keep).exists() and standing.of(duplicate).exists():
            raise Conflict(_("Each has a rung on %s. Take one of them off it first.") % ladder.name)

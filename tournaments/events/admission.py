"""The settings by which people get into a tournament: which of them can go together."""

from collections.abc import Collection
from typing import NoReturn

from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.bots import LEVELS
from gameplay.refusals import Invalid
from tournaments.events.models import Stage, Tournament
from tournaments.formats import FORMATS
from tournaments.players.remarks import clean_remark

ADMISSION = (
    "takes_registration",
    "max_entries",
    "check_in_minutes",
    "auto_start",
    "min_entries",
    "fill_to",
    "fill_level",
    "entry_fee",
    "prizes",
)
MAX_PRIZES = 64
PRIZE_LENGTH = 200


def clean_prizes(prizes: Collection[str]) -> list[str]:
    if len(prizes) > MAX_PRIZES:
        _refuse("prizes", _("List at most %d prizes.") % MAX_PRIZES)
    return [clean_remark(prize, most=PRIZE_LENGTH, field="prizes") for prize in prizes]


def check_admission(tournament: Tournament, changed: Collection[str]) -> None:
    """Refuse now what would go wrong at the start, when there may be nobody to ask."""
    if tournament.fill_level not in LEVELS:
        _refuse("fill_level", _("Choose a bot from %s.") % ", ".join(LEVELS))
    if not tournament.is_being_set_up:
        return
    if tournament.fill_to and not tournament.is_online:
        _refuse("fill_to", _("Bots play only online, so they cannot fill up real tables."))
    if tournament.fill_to and any(map(_has_no_end_for_bots, tournament.stages.all())):
        sentence = _(
            "Bots finish a match in seconds, so in open play they would win on numbers alone. "
            "Set “Most matches each”, or do not fill up with bots."
        )
        _refuse("fill_to", sentence)
    for name in ("min_entries", "fill_to"):
        if tournament.max_entries and (getattr(tournament, name) or 0) > tournament.max_entries:
            _refuse(name, _("That is more than the cap of %d entries.") % tournament.max_entries)
    if tournament.auto_start:
        _check_auto_start(tournament, changed)


def _has_no_end_for_bots(stage: Stage) -> bool:
    return FORMATS[stage.format].has_queue and not stage.options.get("max_games")


def _check_auto_start(tournament: Tournament, changed: Collection[str]) -> None:
    if any(FORMATS[stage.format].paired_by_hand for stage in tournament.stages.all()):
        _refuse("auto_start", _("A tournament that starts by itself cannot be paired by hand."))
    if tournament.status != Tournament.Status.OPEN:
        return
    if tournament.starts_at is None:
        _refuse("starts_at", _("A tournament that starts by itself needs a start time."))
    rescheduled = {"auto_start", "starts_at", "status"}.intersection(changed)
    if rescheduled and tournament.starts_at <= timezone.now():
        _refuse("starts_at", _("To start by itself, it needs a start time that has not passed."))


def _refuse(field: str, sentence: str) -> NoReturn:
    raise Invalid(sentence, fields={field: sentence})

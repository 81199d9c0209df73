"""A club's roles, and the one table of what each may do."""

from enum import StrEnum, auto

from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    DIRECTOR = "director", _("Director")
    SCOREKEEPER = "scorekeeper", _("Scorekeeper")
    MEMBER = "member", _("Member")


class Power(StrEnum):
    # Drafts and private events too, with their desk, projector and prints.
    SEE_EVENTS = auto()
    # Checking in, marking paid, and walk-ins.
    WORK_DOOR = auto()
    # First results, reports, tables' calls, scorecards and the round clock.
    KEEP_SCORE = auto()
    # Set-up, entries, draws, corrections, withdrawals, private links and merging.
    RUN_EVENTS = auto()
    SEE_CONTACTS = auto()
    MODERATE = auto()
    READ_LOG = auto()
    # Its settings and its staff.
    MANAGE_CLUB = auto()


POWERS: dict[str, frozenset[Power]] = {
    Role.OWNER: frozenset(Power),
    Role.DIRECTOR: frozenset(Power) - {Power.MANAGE_CLUB},
    Role.SCOREKEEPER: frozenset({Power.SEE_EVENTS, Power.WORK_DOOR, Power.KEEP_SCORE}),
    Role.MEMBER: frozenset(),
}
STAFF_ROLES = [role for role in Role if POWERS[role]]

DUTIES: dict[str, StrOrPromise] = {
    Role.OWNER: _("Does everything, and chooses the staff and the club's settings."),
    Role.DIRECTOR: _("Sets up and runs events, and moderates."),
    Role.SCOREKEEPER: _("Works the door, enters results and runs the round clock."),
}


def roles_with(power: Power) -> list[Role]:
    return [role for role in Role if power in POWERS[role]]


def why_refused(power: Power) -> str:
    sentences = {
        Role.OWNER: _("Only the club's owners can do that."),
        Role.DIRECTOR: _("Only the club's owners and directors can do that."),
        Role.SCOREKEEPER: _("Only the club's staff can do that."),
    }
    return str(sentences[roles_with(power)[-1]])

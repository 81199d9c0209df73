"""Finding a time: one captain offers some, and the other accepts one or offers others."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Forbidden, Invalid
from tournaments.events.changes import record, touch
from tournaments.leagues.fixtures import (
    Fixture,
    captains,
    lock_for_team,
    require_ready,
)
from tournaments.leagues.models import Arrangement, Proposal
from tournaments.leagues.moving import in_words, move_fixture, require_possible
from tournaments.matches.models import Match
from tournaments.notices.kinds import Kind
from tournaments.notices.sending import notify
from tournaments.players.models import Player

MAX_TIMES = 5


def standing_proposals() -> QuerySet[Proposal]:
    """Those that could still be accepted."""
    return Proposal.objects.filter(starts_at__gt=timezone.now(), match__status=Match.Status.READY)


@transaction.atomic
def propose_times(
    *, fixture: Fixture, times: Sequence[datetime], by: Player, team_id: int | None = None
) -> None:
    """They replace whatever either side had on offer. Until one is accepted, the time stands."""
    tournament, fixture, team = lock_for_team(fixture, by, team_id)
    require_ready(fixture)
    times = sorted(set(times))
    if not 1 <= len(times) <= MAX_TIMES:
        raise _invalid(_("Offer from 1 to %d times.") % MAX_TIMES)
    for at in times:
        _require_allowed(fixture, at)
    fixture.match.proposals.all().delete()
    Proposal.objects.bulk_create(
        Proposal(match=fixture.match, team=team, starts_at=at) for at in times
    )
    facts = {"team": team.name, "fixture": fixture}
    notify(
        to=captains(fixture.other_than(team)),
        kind=Kind.INVITATION,
        club=fixture.league.club,
        subject=_("%(team)s proposes a time for %(fixture)s") % facts,
        body=_("Accept one of the times, or offer others. Otherwise the present time stands."),
        path=fixture.get_absolute_url(),
        # One notice covers an hour's changes of mind.
        key=f"proposal-{fixture.id}-{team.pk}-{timezone.now():%Y%m%d%H}",
    )
    touch(tournament, by, _("%(team)s proposed times for %(fixture)s.") % facts)


@transaction.atomic
def withdraw_proposals(*, fixture: Fixture, by: Player, team_id: int | None = None) -> None:
    """Either side may: the one takes its offer back, and the other keeps the present time."""
    tournament, fixture, team = lock_for_team(fixture, by, team_id)
    offer = fixture.match.proposals.first()
    if offer is None:
        return
    fixture.match.proposals.all().delete()
    facts = {"team": team.name, "fixture": fixture}
    if offer.team_id != team.pk:
        notify(
            to=captains(fixture.other_than(team)),
            kind=Kind.INVITATION,
            club=fixture.league.club,
            subject=_("%(team)s declined your times for %(fixture)s") % facts,
            path=fixture.get_absolute_url(),
            at=fixture.match.starts_at,
        )
    touch(tournament, by, _("%(team)s kept the time of %(fixture)s.") % facts)


@transaction.atomic
def accept_time(
    *, fixture: Fixture, proposal_id: int, by: Player, team_id: int | None = None
) -> None:
    tournament, fixture, team = lock_for_team(fixture, by, team_id)
    require_ready(fixture)
    offer = standing_proposals().filter(match=fixture.match, pk=proposal_id).first()
    if offer is None:
        raise Conflict(_("That time is no longer on offer. Look again."), code="stale")
    if offer.team_id == team.pk:
        raise Forbidden(_("Your own side proposed this, so the other must accept it."))
    _require_allowed(fixture, offer.starts_at)
    Arrangement.objects.update_or_create(match=fixture.match, defaults={"agreed": offer.starts_at})
    move_fixture(tournament, fixture, offer.starts_at)
    facts = {"fixture": fixture, "time": in_words(offer.starts_at, fixture.season)}
    record(tournament, by, _("The captains agreed to play %(fixture)s on %(time)s.") % facts)


def _require_allowed(fixture: Fixture, at: datetime) -> None:
    season = fixture.season
    if fixture.window is None:
        sentence = _("This season is played on fixed nights. Ask the organizer to postpone it.")
        raise Conflict(sentence, code="no_window")
    opens, closes = fixture.window
    facts = {"time": in_words(at, season)}
    if not opens <= at <= closes:
        facts |= {"opens": in_words(opens, season), "closes": in_words(closes, season)}
        raise _invalid(_("%(time)s is outside the window, from %(opens)s to %(closes)s.") % facts)
    if at.astimezone(ZoneInfo(season.time_zone)).date() in season.blackout_dates:
        raise _invalid(_("%(time)s is on a date when the league does not play.") % facts)
    require_possible(fixture, at, "times")


def _invalid(sentence: str) -> Invalid:
    return Invalid(sentence, fields={"times": sentence})

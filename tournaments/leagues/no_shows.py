"""A team's claim that its opponents did not come, and the organizer's ruling on it."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, NotFound
from tournaments.events.changes import touch
from tournaments.leagues.fixtures import Fixture, captains, lock_fixture, lock_for_team
from tournaments.leagues.models import NoShowClaim
from tournaments.matches.claims import Claim
from tournaments.matches.models import Match
from tournaments.matches.results import enter_result
from tournaments.notices.kinds import Kind
from tournaments.notices.sending import notify
from tournaments.players.clubs import require_organizer
from tournaments.players.models import REASON_LENGTH, Player
from tournaments.players.remarks import clean_remark
from tournaments.players.roles import Power, roles_with

GRACE_MINUTES = 15
Status = NoShowClaim.Status


def pending_claims() -> QuerySet[NoShowClaim]:
    """A claim lapses if its fixture gets a result some other way."""
    return NoShowClaim.objects.filter(status=Status.PENDING, match__status__in=Match.OPEN)


def why_not_claimable(fixture: Fixture) -> str:
    if fixture.match.status not in Match.OPEN:
        return _("Only a fixture that is waiting for its result can be claimed.")
    due = fixture.match.starts_at or fixture.default_time
    if timezone.now() < due + timedelta(minutes=GRACE_MINUTES):
        return _("A no-show can be claimed %d minutes after the fixture's time.") % GRACE_MINUTES
    return ""


@transaction.atomic
def claim_no_show(
    *, fixture: Fixture, by: Player, note: str = "", team_id: int | None = None
) -> NoShowClaim:
    tournament, fixture, team = lock_for_team(fixture, by, team_id)
    if cause := why_not_claimable(fixture):
        raise Conflict(cause, code="not_claimable")
    note = clean_remark(note, most=REASON_LENGTH, field="note", required=False)
    claim, made = fixture.match.no_show_claims.get_or_create(
        team=team, status=Status.PENDING, defaults={"note": note, "claimed_by": by}
    )
    if not made:
        return claim
    club = fixture.league.club
    sentence = _("%(team)s claims a no-show in %(fixture)s") % {"team": team, "fixture": fixture}
    directors = Player.objects.filter(
        memberships__club=club, memberships__role__in=roles_with(Power.RUN_EVENTS)
    )
    for told, path in (
        (list(directors), reverse("admin:league_fixture", args=[fixture.league.slug, fixture.id])),
        (captains(fixture.other_than(team)), fixture.get_absolute_url()),
    ):
        notify(
            to=told,
            kind=Kind.RESULT_TO_CONFIRM,
            club=club,
            subject=sentence,
            body=note,
            path=path,
            key=f"no-show-{claim.pk}",
        )
    touch(tournament, by, f"{sentence}.")
    return claim


@transaction.atomic
def rule_on_claim(
    *, fixture: Fixture, claim_id: int, uphold: bool, by: Player, ruling: str = ""
) -> None:
    """Upheld, the other side forfeits. Dismissed, the fixture is still to be played."""
    require_organizer(by, fixture.league.club_id)
    tournament, fixture = lock_fixture(fixture)
    claims = fixture.match.no_show_claims
    claim = claims.filter(pk=claim_id).first()
    if claim is None:
        raise NotFound(_("This fixture has no such claim."))
    if not pending_claims().filter(pk=claim.pk).exists():
        raise Conflict(_("That claim has been settled already."), code="stale")
    claim.ruling = clean_remark(ruling, most=REASON_LENGTH, field="ruling", required=False)
    claim.status = Status.UPHELD if uphold else Status.DISMISSED
    claim.save(update_fields=["status", "ruling"])
    sentence = (
        _("The no-show claim of %(team)s in %(fixture)s was upheld")
        if uphold
        else _("The no-show claim of %(team)s in %(fixture)s was dismissed")
    ) % {"team": claim.team, "fixture": fixture}
    touch(tournament, by, f"{sentence}. {claim.ruling}".strip())
    if uphold:
        claims.filter(status=Status.PENDING).update(status=Status.DISMISSED)
        absent = [side.index for side, team in fixture.sides if team != claim.team]
        enter_result(match=fixture.match, claim=Claim(forfeit=absent), by=by)
    notify(
        to=captains(*fixture.teams),
        kind=Kind.ANNOUNCEMENT,
        club=fixture.league.club,
        subject=sentence,
        body=claim.ruling,
        path=fixture.get_absolute_url(),
    )

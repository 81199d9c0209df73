"""An organizer's word to an event's entrants, or to a club's members."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid
from tournaments.community.limits import one_at_a_time, require_pace
from tournaments.community.models import HEADLINE_LENGTH, Announcement
from tournaments.events.changes import lock_tournament, touch
from tournaments.events.models import Entry, Tournament
from tournaments.matches.models import Substitution
from tournaments.notices.keeping import take_back
from tournaments.notices.kinds import Kind
from tournaments.notices.sending import notify
from tournaments.players.club_log import log_change
from tournaments.players.clubs import require_organizer
from tournaments.players.models import Club, Player, Sanction
from tournaments.players.remarks import clean_remark

TEXT_LENGTH = 4000
ANNOUNCEMENTS_AN_HOUR = 20


def announcements_of(club: Club, tournament: Tournament | None = None) -> QuerySet[Announcement]:
    return club.announcements.filter(tournament=tournament, taken_down=False)


def audience_of(club: Club, tournament: Tournament | None = None) -> QuerySet[Player]:
    people = Player.objects.filter(bot_level="", is_active=True)
    if tournament is None:
        banned = Sanction.objects.in_force().filter(club=club, kind=Sanction.Kind.BAN)
        return people.filter(memberships__club=club).exclude(pk__in=banned.values("player"))
    return people.filter(
        Q(pk__in=tournament.places.filter(entry__status__in=Entry.EXPECTED).values("player"))
        | Q(pk__in=tournament.waiting.filter(status__in=Entry.EXPECTED).values("player"))
        | Q(pk__in=Substitution.objects.filter(match__tournament=tournament).values("player"))
    )


@transaction.atomic
def announce(
    *, club: Club, tournament: Tournament | None = None, subject: str, body: str = "", by: Player
) -> Announcement:
    require_organizer(by, club.pk)
    subject = clean_remark(subject, most=HEADLINE_LENGTH, field="subject")
    body = _clean_text(body)
    tournament = lock_tournament(tournament.pk) if tournament else None
    if tournament and tournament.status == Tournament.Status.DRAFT:
        raise Conflict(_("Entrants cannot see a draft. Open the tournament first."))
    one_at_a_time(by)
    latest = announcements_of(club, tournament).first()
    if latest and (latest.subject, latest.body) == (subject, body):
        raise Conflict(_("That has just been announced. Change the words to say it again."))
    require_pace(
        Announcement.objects.filter(author=by),
        most=ANNOUNCEMENTS_AN_HOUR,
        within=timedelta(hours=1),
        refusal=_("You can make %d announcements an hour.") % ANNOUNCEMENTS_AN_HOUR,
    )
    audience = list(audience_of(club, tournament).only("pk"))
    made = club.announcements.create(
        tournament=tournament, subject=subject, body=body, author=by, reached=len(audience)
    )
    notify(
        to=audience,
        kind=Kind.ANNOUNCEMENT,
        club=club,
        subject=f"{(tournament or club).name}: {subject}",
        body=body,
        path=tournament.get_absolute_url() if tournament else reverse("club", args=[club.slug]),
        key=_key(made),
    )
    _log(club, tournament, by, _("Announced “%s”.") % subject)
    return made


@transaction.atomic
def take_down(*, announcement: Announcement, by: Player) -> None:
    """From the inboxes and the outbox. Mail that has gone cannot be recalled."""
    require_organizer(by, announcement.club_id)
    tournament = lock_tournament(announcement.tournament_id) if announcement.tournament_id else None
    # The row stays, so that it still counts toward the hour's limit.
    standing = Announcement.objects.filter(pk=announcement.pk, taken_down=False)
    if standing.update(taken_down=True, body=""):
        take_back(_key(announcement))
        sentence = _("Took down the announcement “%s”.") % announcement.subject
        _log(announcement.club, tournament, by, sentence)


def _key(announcement: Announcement) -> str:
    return f"announcement-{announcement.pk}"


def _clean_text(text: str) -> str:
    if len(text.replace("\r\n", "\n")) > TEXT_LENGTH:
        sentence = _("Write at most %d characters.") % TEXT_LENGTH
        raise Invalid(sentence, fields={"body": sentence})
    lines = text.splitlines()
    cleaned = (clean_remark(line, most=TEXT_LENGTH, field="body", required=False) for line in lines)
    return "\n".join(cleaned).strip()


def _log(club: Club, tournament: Tournament | None, by: Player, sentence: str) -> None:
    if tournament:
        touch(tournament, by, sentence)
    else:
        log_change(club.pk, by, sentence)

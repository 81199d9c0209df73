"""What an erased player was sent, and their name in what others were sent."""

from collections.abc import Sequence

from django.db.models import Q

from tournaments.community.inviting import invitations_from
from tournaments.notices.keeping import discard
from tournaments.notices.models import Mail, Notice
from tournaments.players.models import Club, Player
from tournaments.privacy.copies import Redaction, other_names


def discard_letters(player: Player) -> None:
    """Their own, and the invitations that they sent."""
    theirs = Q(player=player) | Q(key__startswith=invitations_from(player))
    Notice.objects.filter(theirs).delete()
    discard(Mail.objects.filter(theirs))


def redact_letters(redaction: Redaction, clubs: Sequence[Club]) -> None:
    """A copy in the data folder cannot be reworded, so it is deleted."""
    for club in clubs:
        spared = other_names(redaction, club.pk)
        notices, mail = Notice.objects.filter(club=club), Mail.objects.filter(club=club)
        announced = club.announcements.all()
        if since := redaction.since:
            notices = notices.filter(created_at__gte=since)
            mail, announced = mail.filter(created_at__gte=since), announced.filter(at__gte=since)
        naming = Q(subject__contains=redaction.name) | Q(body__contains=redaction.name)
        discard(mail.filter(naming, status=Mail.Status.FILED))
        for rows in (notices, mail, announced):
            redaction.in_rows(rows, "subject", spared)
            redaction.in_rows(rows, "body", spared)

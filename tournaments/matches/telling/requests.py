"""Notices that ask for something: a result to confirm, or a substitute for an empty seat."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.events.models import Tournament
from tournaments.matches.cards import score_line
from tournaments.matches.models import Match, Result
from tournaments.matches.online.offers import possible_substitutes
from tournaments.matches.telling.reading import outlines
from tournaments.notices.kinds import Kind
from tournaments.notices.sending import Letter


def results_to_confirm(tournament: Tournament, present: set[int]) -> list[Letter]:
    reports = Result.objects.filter(status=Result.Status.REPORTED, match__tournament=tournament)
    by_match = {report.match_id: report for report in reports.defer("sheets")}
    if not by_match:
        return []
    letters = []
    for match in outlines(Match.objects.filter(pk__in=by_match)):
        report = by_match[match.match_id]
        scores = score_line(report.games)
        reported = _("The other side reported %s.") % scores if scores else ""
        body = f"{tournament.name}, {match.round_name}. {reported}".strip()
        letters += [
            Letter(
                player,
                Kind.RESULT_TO_CONFIRM,
                subject=_("A result to confirm: %s") % match,
                body=body + "\n" + _("Confirm it, or dispute it if it is wrong."),
                path=match.path_in(tournament),
                key=f"report-{report.pk}",
                by_mail=player not in present,
            )
            for player, side in match.people.items()
            if side != report.reporting_side
        ]
    return letters


def seats_on_offer(tournament: Tournament, now: datetime) -> list[Letter]:
    """Once in a day of the event, however many people fail to come."""
    today = now.astimezone(ZoneInfo(tournament.time_zone)).date()
    return [
        Letter(
            player,
            Kind.SUBSTITUTE_WANTED,
            subject=_("A substitute is wanted now in %s") % tournament.name,
            body=_("Someone did not come. The first member to accept plays their match."),
            path=reverse("club", args=[tournament.club.slug]),
            key=f"seats-{tournament.pk}-{today}",
        )
        for player in possible_substitutes(tournament)
    ]

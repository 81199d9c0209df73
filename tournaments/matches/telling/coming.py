"""Your match is set, was moved, or starts soon: the matches, less what each player has heard."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.events.models import Tournament
from tournaments.matches.models import Match, Told
from tournaments.matches.telling.reading import Outline, outlines
from tournaments.notices.kinds import Kind
from tournaments.notices.sending import Letter

SOON = timedelta(hours=1)
MATCHES_LISTED = 10


@dataclass
class News:
    letters: list[Letter] = field(default_factory=list)
    # The rows to write, and the ids of those that they replace or that are no longer needed.
    told: list[Told] = field(default_factory=list)
    stale: list[int] = field(default_factory=list)
    remind_at: datetime | None = None


def news_of_matches(tournament: Tournament, present: set[int], now: datetime) -> News:
    """At most one letter of each kind for a player, however many matches it is about."""
    heard = {
        (t.match_id, t.player_id): t for t in Told.objects.filter(match__tournament=tournament)
    }
    coming = outlines(tournament.matches.filter(status=Match.Status.READY).exclude(key=""))
    news = News()
    about: dict[tuple[int, Kind], list[Outline]] = defaultdict(list)
    for match in coming:
        imminent = _is_imminent(match, now)
        for player in match.people:
            before = heard.pop((match.match_id, player), None)
            kind = _what_is_new(match, before, imminent)
            if kind is None:
                continue
            if kind != Kind.STARTS_SOON or _is_worth_a_reminder(match, player in present, now):
                about[player, kind].append(match)
            news.stale += [before.pk] if before else []
            facts = {"sitting": match.sitting, "starts_at": match.starts_at, "reminded": imminent}
            news.told.append(Told(match_id=match.match_id, player_id=player, **facts))
    news.stale += [told.pk for told in heard.values()]
    later = [m.starts_at for m in coming if m.starts_at and not _is_imminent(m, now)]
    news.remind_at = min(later) - SOON if later else None
    for (player, kind), matches in about.items():
        for_later = any(match.starts_at and match.starts_at > now + SOON for match in matches)
        by_mail = for_later or player not in present
        news.letters.append(_letter(tournament, player, kind, matches, by_mail))
    return news


def _is_imminent(match: Outline, now: datetime) -> bool:
    return match.starts_at <= now + SOON if match.starts_at else match.called


def _what_is_new(match: Outline, before: Told | None, imminent: bool) -> Kind | None:
    if before is None or before.sitting != match.sitting:
        return Kind.MATCH_SET
    if before.starts_at != match.starts_at:
        return Kind.MATCH_MOVED if before.starts_at else Kind.MATCH_SET
    return Kind.STARTS_SOON if imminent and not before.reminded else None


def _is_worth_a_reminder(match: Outline, is_present: bool, now: datetime) -> bool:
    """A match with no time starts when it is called, which those at the tables can see."""
    return match.starts_at > now if match.starts_at else not is_present


def _letter(
    tournament: Tournament, player: int, kind: Kind, matches: list[Outline], by_mail: bool
) -> Letter:
    timed = [(match.starts_at, match.match_id) for match in matches if match.starts_at]
    at = min(timed)[0] if timed else None
    facts = {"event": tournament.name, "match": matches[0], "count": len(matches)}
    if len(matches) == 1:
        subject, path = _about_one(kind) % facts, matches[0].path_in(tournament)
        lines = [f"{tournament.name}, {matches[0].round_name}."]
        if kind == Kind.MATCH_MOVED and at is None:
            lines.append(_("It no longer has a set time."))
    else:
        subject = _about_several(kind) % facts
        path = reverse("tournament-schedule", args=[tournament.slug]) + "?round=team"
        lines = [f"{match.round_name}: {match}" for match in matches[:MATCHES_LISTED]]
        if len(matches) > MATCHES_LISTED:
            lines.append(_("And %d more.") % (len(matches) - MATCHES_LISTED))
        if at:
            lines.append(_("The time given is that of the first."))
    return Letter(player, kind, subject, "\n".join(lines), path, at, by_mail=by_mail)


def _about_one(kind: Kind) -> str:
    return {
        Kind.MATCH_SET: _("Your match is set: %(match)s"),
        Kind.MATCH_MOVED: _("Your match was moved: %(match)s"),
        Kind.STARTS_SOON: _("Your match starts soon: %(match)s"),
    }[kind]


def _about_several(kind: Kind) -> str:
    return {
        Kind.MATCH_SET: _("%(count)d of your matches in %(event)s are set"),
        Kind.MATCH_MOVED: _("%(count)d of your matches in %(event)s were moved"),
        Kind.STARTS_SOON: _("%(count)d of your matches in %(event)s start soon"),
    }[kind]

"""iCalendar feeds, whose events update in place."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import icalendar
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from tournaments.notices.models import EventVersion
from tournaments.notices.sending import one_line

REFRESH = timedelta(hours=1)


@dataclass(frozen=True)
class CalendarEvent:
    """`uid`, such as `match-12`, names the event in every feed and never changes."""

    uid: str
    summary: str
    starts_at: datetime
    ends_at: datetime
    description: str = ""
    location: str = ""
    path: str = ""
    cancelled: bool = False

    @property
    def digest(self) -> str:
        times = (self.starts_at.timestamp(), self.ends_at.timestamp())
        facts = (times, self.summary, self.description, self.location, self.cancelled)
        return hashlib.blake2b(repr(facts).encode(), digest_size=16).hexdigest()


def calendar_response(
    request: HttpRequest, *, name: str, events: Iterable[CalendarEvent]
) -> HttpResponse:
    by_uid = {event.uid: event for event in events}
    versions = _versions(by_uid)
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Spadework//Calendar//EN")
    calendar.add("version", "2.0")
    calendar.add("name", one_line(name))
    calendar.add("x-wr-calname", one_line(name))
    calendar.add("refresh-interval", icalendar.vDuration(REFRESH), {"VALUE": "DURATION"})
    for uid, event in by_uid.items():
        calendar.add_component(_component(request, event, versions[uid]))
    response = HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")
    response["Content-Disposition"] = 'inline; filename="calendar.ics"'
    response["Cache-Control"] = "private, no-cache"
    return response


def _component(
    request: HttpRequest, event: CalendarEvent, version: EventVersion
) -> icalendar.Event:
    written = icalendar.Event()
    written.add("uid", f"{event.uid}@spadework")
    written.add("sequence", version.sequence)
    written.add("dtstamp", version.changed_at)
    written.add("last-modified", version.changed_at)
    written.add("dtstart", event.starts_at.astimezone(UTC))
    written.add("dtend", event.ends_at.astimezone(UTC))
    written.add("summary", one_line(event.summary))
    written.add("status", "CANCELLED" if event.cancelled else "CONFIRMED")
    if event.description:
        written.add("description", "\n".join(map(one_line, event.description.splitlines())))
    if event.location:
        written.add("location", one_line(event.location))
    if event.path:
        written.add("url", request.build_absolute_uri(event.path))
    return written


def _versions(events: dict[str, CalendarEvent]) -> dict[str, EventVersion]:
    """Counted as feeds are read, so no service that moves a match has to remember to."""
    known = EventVersion.objects.in_bulk(events, field_name="uid")
    new = [EventVersion(uid=uid, digest=e.digest) for uid, e in events.items() if uid not in known]
    changed = [version for uid, version in known.items() if version.digest != events[uid].digest]
    if not (new or changed):
        return known
    EventVersion.objects.bulk_create(new, ignore_conflicts=True)
    for version in changed:
        version.digest, version.changed_at = events[version.uid].digest, timezone.now()
        version.sequence = F("sequence") + 1
    EventVersion.objects.bulk_update(changed, ["digest", "changed_at", "sequence"], batch_size=100)
    return EventVersion.objects.in_bulk(events, field_name="uid")

"""Refusing a form that was opened before someone else changed what it edits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict
from tournaments.events.changes import lock_tournament
from tournaments.events.models import Tournament


@dataclass(frozen=True)
class Edited:
    """The part of a tournament that one page edits. The page posts its stamp back as `seen`.

    The tournament's revision would not do: it moves with every result.
    """

    read: Callable[[Tournament], object]

    def seen(self, request: HttpRequest, tournament: Tournament) -> str:
        """A form that is shown again keeps the stamp that it was opened with."""
        return request.POST.get("seen") or self._stamp(tournament)

    @contextmanager
    def unchanged(self, request: HttpRequest, tournament: Tournament) -> Iterator[None]:
        with transaction.atomic():
            if self.seen(request, tournament) != self._stamp(lock_tournament(tournament.pk)):
                sentence = _(
                    "This has been changed since you opened the page. Open it again to see the "
                    "change, and then make yours."
                )
                raise Conflict(sentence, code="stale")
            yield

    def _stamp(self, tournament: Tournament) -> str:
        return sha256(repr(self.read(tournament)).encode()).hexdigest()[:16]

"""Writing notices. Call this inside the transaction that they are about, and none is lost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.text import Truncator

from tournaments.notices.kinds import Kind
from tournaments.notices.models import SUBJECT_LENGTH, Mail, Notice, Preferences
from tournaments.players.models import Club, Membership, Player

BATCH = 500


@dataclass(frozen=True, slots=True)
class Letter:
    """One notice to one player."""

    player_id: int
    kind: Kind
    subject: str
    body: str = ""
    path: str = ""
    at: datetime | None = None
    key: str = ""
    # False for someone who is plainly at the table already.
    by_mail: bool = True


def notify(
    *,
    to: Iterable[Player],
    kind: Kind,
    club: Club | None,
    subject: str,
    body: str = "",
    path: str = "",
    at: datetime | None = None,
    key: str = "",
) -> None:
    """Tell each player, in the site and by mail as they have chosen. Bots are skipped.

    `subject` and `body` are plain text, and `path` is a page of this site. `at` is shown in each
    reader's zone, so leave that time out of the text. A player gets a `key` only once.
    """
    players = dict.fromkeys(player.pk for player in to)
    post(
        club.pk if club else None,
        [Letter(pk, kind, subject, body, path, at, key) for pk in players],
    )


@transaction.atomic(savepoint=False)
def post(club_id: int | None, letters: Sequence[Letter]) -> None:
    """As `notify`, where each player is told something else."""
    for start in range(0, len(letters), BATCH):
        _post_batch(club_id, letters[start : start + BATCH])


def one_line(text: str) -> str:
    """Fit for a header, in which a line break would begin another."""
    printable = "".join(" " if letter < " " else letter for letter in text)
    return Truncator(" ".join(printable.split())).chars(SUBJECT_LENGTH)


def _post_batch(club_id: int | None, letters: Sequence[Letter]) -> None:
    addresses = _addresses(club_id, {letter.player_id for letter in letters})
    chosen = {each.player_id: each for each in Preferences.objects.filter(player__in=addresses)}
    keyed = Notice.objects.exclude(key="").filter(key__in={letter.key for letter in letters})
    told = set(keyed.filter(player__in=addresses).values_list("player", "key"))
    everything = Preferences()
    notices, mail = [], []
    for letter in letters:
        pk = letter.player_id
        if pk not in addresses or (pk, letter.key) in told:
            continue
        if letter.key:
            told.add((pk, letter.key))
        wanted = chosen.get(pk, everything)
        fields: dict[str, Any] = {
            "player_id": pk,
            "club_id": club_id,
            "key": letter.key,
            "kind": letter.kind,
            "subject": one_line(str(letter.subject)),
            "body": str(letter.body),
            "path": letter.path,
            "at": letter.at,
        }
        shown = letter.kind not in wanted.not_in_site
        notices.append(Notice(shown=shown, **fields))
        if letter.by_mail and addresses[pk] and letter.kind not in wanted.not_by_mail:
            mail.append(Mail(address=addresses[pk], **fields))
    Notice.objects.bulk_create(notices, ignore_conflicts=True)
    Mail.objects.bulk_create(mail)


def _addresses(club_id: int | None, player_ids: set[int]) -> dict[int, str]:
    """For each person who can be told anything, where this club's mail goes, if anywhere."""
    members = Membership.objects.filter(
        club__pk=club_id or 0, player__in=player_ids, player__username=None
    )
    on_record = dict(members.values_list("player", "email"))
    people = Player.objects.filter(pk__in=player_ids, bot_level="", is_active=True)
    return {pk: on_record.get(pk, own) for pk, own in people.values_list("pk", "email")}

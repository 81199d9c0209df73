"""The printed card on each table, whose secret code leads to the match being played there."""

import re
import secrets

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, NotFound
from tournaments.events.changes import lock_as_organizer, record
from tournaments.events.models import Tournament
from tournaments.hall.models import TableCard
from tournaments.matches.models import Table
from tournaments.matches.tables import room_tables
from tournaments.players.models import Player

# No 0, 1, I, L or O, which are misread. Ten of these make 49 bits, too many to guess.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 10


def table_cards(tournament: Tournament) -> list[TableCard]:
    """A card for each of the room's tables, in order. For its organizers' eyes only."""
    tables = list(room_tables(tournament).select_related("card", "fixed_for"))
    lacking = [table for table in tables if not hasattr(table, "card")]
    if not lacking:
        return [table.card for table in tables]
    new = [TableCard(table=table, code=_new_code()) for table in lacking]
    TableCard.objects.bulk_create(new, ignore_conflicts=True)
    return table_cards(tournament)


def table_card(table: Table) -> TableCard:
    if hasattr(table, "card"):
        return table.card
    return TableCard.objects.get_or_create(table=table, defaults={"code": _new_code()})[0]


def table_card_url(table: Table) -> str:
    """The path for a table's QR code. It is as secret as the code."""
    return reverse("table-card", args=[table_card(table).code])


def plain_code(typed: str) -> str:
    return re.sub(r"[^0-9A-Z]", "", typed[:40].upper())


def table_with_code(typed: str) -> Table:
    tables = Table.objects.select_related("tournament", "card")
    table = tables.filter(card__code=plain_code(typed)).first()
    if table is None:
        raise NotFound(_("No table has that code. Check it against the card, or ask the desk."))
    return table


@transaction.atomic
def replace_code(*, table: Table, by: Player) -> TableCard:
    """The old card stops working. Phones that already hold a side keep it."""
    tournament = lock_as_organizer(table.tournament_id, by)
    if tournament.is_online:
        raise Conflict(_("This event is played online, so its tables have no cards."))
    card, _new = TableCard.objects.update_or_create(table=table, defaults={"code": _new_code()})
    record(tournament, by, _("Replaced the code of %s.") % table)
    return card


def _new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _letter in range(CODE_LENGTH))

"""Everyone expected, to tick off at the door."""

from tournaments.desk.prints.order import Context, Order
from tournaments.events.entries import with_players
from tournaments.events.models import Entry
from tournaments.events.models.entries import Party
from tournaments.players.name_keys import sort_key

WALK_IN_LINES = 6


def door_list(order: Order) -> Context:
    tournament = order.tournament
    parties: list[Party] = [
        *tournament.entries.filter(status__in=Entry.EXPECTED).prefetch_related(with_players()),
        *tournament.waiting.filter(status__in=Entry.EXPECTED).select_related("player"),
    ]
    parties.sort(key=lambda party: sort_key(party.name))
    return {"parties": parties, "walk_ins": range(WALK_IN_LINES)}

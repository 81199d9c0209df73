"""The prints that carry a QR code: table cards, players' slips and the poster."""

from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.desk.prints.order import Context, NothingToPrint, Order
from tournaments.desk.setup.links import link_rows
from tournaments.desk.shell import searched_for
from tournaments.events.models import Entry, Tournament
from tournaments.events.qr import qr_svg
from tournaments.hall import table_cards as cards
from tournaments.hall.network import phone_url, reach_of
from tournaments.players.name_keys import name_key, sort_key


def table_cards(order: Order) -> Context:
    if order.tournament.is_online:
        raise NothingToPrint(_("This event is played online, so its tables have no cards."))
    wanted = order.number("table")
    found = cards.table_cards(order.tournament)
    if not found:
        raise NothingToPrint(_("Say how many tables the room has, on the Tables tab."))
    found = [c for c in found if (c.table.in_use if wanted is None else c.table.number == wanted)]
    if not found:
        raise NothingToPrint(_("There is no such table. The Tables tab lists them."))
    if order.choice("codes") == "no":
        return {"cards": [(card, "") for card in found]}
    site = phone_url(order.request, "/").rstrip("/")
    return {
        "cards": [(card, qr_svg(site + cards.table_card_url(card.table))) for card in found],
        "typed_at": site + reverse("table-code"),
        "reach": reach_of(order.request),
    }


def slips(order: Order) -> Context:
    tournament, search = order.tournament, name_key(searched_for(order.request))
    places = tournament.places.filter(entry__status__in=Entry.EXPECTED)
    alone = tournament.waiting.filter(status__in=Entry.EXPECTED).select_related("player")
    players = [(p.player, p.entry.name) for p in places.select_related("player", "entry")]
    players += [(line.player, "") for line in alone]
    wanted = [each for each in players if search in name_key(f"{each[0].name} {each[1]}")]
    wanted.sort(key=lambda each: sort_key(each[0].name))
    rows = [row for row in link_rows(order.request, tournament.club, wanted) if row.address]
    if not rows:
        raise NothingToPrint(
            _("Nobody here needs a slip. Those who have an account sign in with it.")
            if wanted
            else _("No such player is entered. The Entries tab lists them.")
        )
    return {"slips": [(row, qr_svg(row.address)) for row in rows], "reach": reach_of(order.request)}


def poster(order: Order) -> Context:
    tournament = order.tournament
    if tournament.status == Tournament.Status.DRAFT:
        raise NothingToPrint(_("A draft has no public page. Open it on the Registration tab."))
    address = phone_url(order.request, tournament.get_absolute_url())
    return {"address": address, "code": qr_svg(address), "reach": reach_of(order.request)}

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.desk.moderation.reports import report_badge


def navigation(request: HttpRequest) -> list[dict[str, object]]:
    def item(title: str, icon: str, route: str, *also: str) -> dict[str, object]:
        """`also` are the beginnings of other routes' names that belong to this item."""
        here = getattr(request.resolver_match, "url_name", "") or ""
        active = here.startswith((route, *also))
        return {"title": title, "icon": icon, "link": reverse(f"admin:{route}"), "active": active}

    groups = {
        _("Events"): [
            item(_("Home"), "home", "index"),
            item(_("Tournaments"), "trophy", "events_tournament_changelist", "desk_"),
            item(_("New tournament"), "add_circle", "events_tournament_add"),
        ],
        _("Club"): [
            item(_("Moderation"), "flag", "moderation_reports", "moderation_")
            | report_badge(request),
            item(_("Rule sets"), "playing_cards", "events_houserules_changelist", "events_house"),
            item(_("Members"), "group", "players_membership_changelist", "players_membership"),
            item(
                _("Clubs and organizers"), "storefront", "players_club_changelist", "players_club"
            ),
        ],
        _("Site"): [{"title": _("Public site"), "icon": "public", "link": "/", "active": False}],
    }
    if request.user.is_superuser:
        accounts = item(_("Accounts"), "key", "players_player_changelist", "players_player")
        groups[_("Site")].insert(0, accounts)
    return [{"title": title, "items": items} for title, items in groups.items()]

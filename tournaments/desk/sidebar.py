from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.desk.moderation.reports import report_badge
from tournaments.players.models import Player
from tournaments.players.roles import Power


def navigation(request: HttpRequest) -> list[dict[str, object]]:
    def item(title: str, icon: str, route: str, *also: str) -> dict[str, object]:
        """`also` are the beginnings of other routes' names that belong to this item."""
        here = getattr(request.resolver_match, "url_name", "") or ""
        active = here.startswith((route, *also))
        return {"title": title, "icon": icon, "link": reverse(f"admin:{route}"), "active": active}

    powers = request.user.powers if isinstance(request.user, Player) else frozenset()
    tournaments = item(_("Tournaments"), "trophy", "events_tournament_changelist", "desk_")
    moderation = item(_("Moderation"), "flag", "moderation_reports", "moderation_")
    rules = item(_("Rule sets"), "playing_cards", "events_houserules_changelist", "events_house")
    members = item(_("Members"), "group", "players_membership_changelist", "players_membership")
    clubs = item(_("Clubs and staff"), "storefront", "players_club_changelist", "players_club")
    circuit = item(_("Schedules, ladders, series"), "stairs", "circuit_home", "circuit_")
    by_power = {
        _("Events"): [
            (Power.SEE_EVENTS, item(_("Home"), "home", "index")),
            (Power.SEE_EVENTS, tournaments),
            (Power.RUN_EVENTS, item(_("New tournament"), "add_circle", "events_tournament_add")),
            (Power.RUN_EVENTS, item(_("Leagues"), "calendar_month", "leagues", "league")),
            (Power.RUN_EVENTS, circuit),
        ],
        _("Club"): [
            (Power.MODERATE, moderation | report_badge(request)),
            (Power.RUN_EVENTS, item(_("Announcements"), "campaign", "mail_announcements")),
            (Power.RUN_EVENTS, rules),
            (Power.SEE_CONTACTS, members),
            (Power.SEE_EVENTS, item(_("Ratings"), "trending_up", "ratings_rating_changelist")),
            (Power.RUN_EVENTS, clubs),
            (Power.RUN_EVENTS, item(_("Mail"), "mail", "mail_outbox")),
            (Power.RUN_EVENTS, item(_("Webhooks"), "webhook", "webhooks", "webhook")),
            (Power.READ_LOG, item(_("Audit log"), "history", "audit_log")),
        ],
    }
    groups = {
        title: [each for needs, each in items if needs in powers]
        for title, items in by_power.items()
    }
    site = groups[_("Site")] = []
    if request.user.is_superuser:
        site.append(item(_("Accounts"), "key", "players_player_changelist", "players_player"))
        site.append(item(_("Site settings"), "settings", "site_settings"))
        site.append(item(_("Site status"), "monitor_heart", "site_status"))
    site.append({"title": _("Public site"), "icon": "public", "link": "/", "active": False})
    return [{"title": title, "items": items} for title, items in groups.items() if items]

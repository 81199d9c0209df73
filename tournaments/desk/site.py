from typing import Any

from django.contrib.auth.views import LogoutView, redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver, include, path, reverse
from django.utils.translation import gettext as _
from unfold.sites import UnfoldAdminSite

from tournaments.desk.audit_log import audit_log
from tournaments.desk.home import home
from tournaments.desk.shell import club_page
from tournaments.desk.site_settings import site_settings
from tournaments.desk.status.page import site_status
from tournaments.players.roles import Power


class DeskSite(UnfoldAdminSite):
    def extra_urls(self) -> list[URLPattern | URLResolver]:
        return [
            path("tournaments/", include("tournaments.desk.setup.urls")),
            path("tournaments/", include("tournaments.desk.running.urls")),
            path("tournaments/", include("tournaments.desk.door.urls")),
            path("tournaments/", include("tournaments.desk.online.views")),
            path("tournaments/", include("tournaments.desk.hall.urls")),
            path("log/", club_page(Power.READ_LOG, audit_log), name="audit_log"),
            path("site/", self.admin_view(site_settings), name="site_settings"),
            path("site/status/", self.admin_view(site_status), name="site_status"),
            path("tournaments/", include("tournaments.desk.network.panel")),
            path("tournaments/", include("tournaments.desk.prints.urls")),
            path("tournaments/", include("tournaments.desk.projector.screen")),
            path("tournaments/", include("tournaments.desk.embedding")),
            path("moderation/", include("tournaments.desk.moderation.urls")),
            path("leagues/", include("tournaments.desk.leagues.urls")),
            path("circuit/", include("tournaments.desk.circuit.urls")),
            path("webhooks/", include("tournaments.desk.webhooks")),
            path("mail/", include("tournaments.desk.mail.urls")),
        ]

    def get_urls(self) -> list[URLPattern | URLResolver]:
        # "View on site" tells any organizer the address of any tournament, unlisted or not.
        # No page uses the other two.
        unwanted = ("view_on_site", "autocomplete", "password_change_done")
        return [url for url in super().get_urls() if getattr(url, "name", "") not in unwanted]

    def index(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return home(request)

    def app_index(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("admin:index")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("account_change_password")

    def logout(self, request: HttpRequest, extra_context: Any = None) -> HttpResponseBase:
        return LogoutView.as_view(next_page="home")(request)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one sign-in page, with one set of limits on guessing."""
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied(_("These pages are for a club's staff."))
        return redirect_to_login(request.GET.get("next", reverse("admin:index")))

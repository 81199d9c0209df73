from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise
from unfold.admin import ModelAdmin

from tournaments.desk.shell import organizer, refused
from tournaments.players.roles import Power, why_refused


class Listing(ModelAdmin):
    """Django's list, with `add_page` and `change_page` in the place of its model forms.

    `get_queryset` decides who sees what: an object outside it does not exist.
    """

    actions = None
    view_on_site = False
    list_per_page = 50
    needs = Power.RUN_EVENTS
    # What the list is for, said while it has no rows.
    when_empty: StrOrPromise = ""

    def refusal(self) -> str:
        return why_refused(self.needs)

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_module_permission(request):
            return refused(request, self.refusal())
        return super().changelist_view(request, *args, **kwargs)

    def add_page(self, request: HttpRequest) -> HttpResponse:
        raise PermissionDenied

    def change_page(self, request: HttpRequest, found: Any) -> HttpResponse:
        raise NotImplementedError

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            return refused(request, _("Your role does not let you add one of these."))
        return self.add_page(request)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        found = self.get_object(request, object_id)
        if found is None:
            raise Http404
        return self.change_page(request, found)

    def get_urls(self) -> list[Any]:
        kept = ("_changelist", "_add", "_change")
        return [url for url in super().get_urls() if (url.name or "").endswith(kept)]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_authenticated and self.needs in organizer(request).powers

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

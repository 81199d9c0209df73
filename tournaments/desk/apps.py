from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin.apps import SimpleAdminConfig


class DeskConfig(AppConfig):
    name = "tournaments.desk"
    label = "desk"
    default = True


class AdminConfig(SimpleAdminConfig):
    """Django's admin with our site, and without the pages that libraries would add to it."""

    default = False
    default_site = "tournaments.desk.site.DeskSite"

    def ready(self) -> None:
        super().ready()
        import_module("tournaments.desk.admin")

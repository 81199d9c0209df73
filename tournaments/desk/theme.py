"""Unfold's settings. The settings module imports this, so it may not import models."""

from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

_WEIGHTS = ("50", "100", "200", "300", "400", "500", "600", "700", "800", "900", "950")
_FELT = "#eef8f2 #d8eee1 #b3ddc5 #84d5ab #6cc79a #4fb483 #17654a #14563e #10432f #0b3325 #08231a"
_STONE = "#f9f7f0 #f2efe5 #e3dfd2 #cbc9bd #a3aaa1 #676e66 #4b524c #37423b #27312b #171e1a #101613"

UNFOLD = {
    "SITE_TITLE": "Spadework",
    "SITE_HEADER": "Spadework",
    "SITE_SUBHEADER": _("Organizer's desk"),
    "SITE_ICON": lambda request: static("img/favicon.svg"),
    "SITE_FAVICONS": [{"rel": "icon", "href": lambda request: static("img/favicon.svg")}],
    "SHOW_HISTORY": False,
    "BORDER_RADIUS": "8px",
    "STYLES": [lambda request: static("desk/desk.css"), lambda request: static("desk/setup.css")],
    "SCRIPTS": [
        lambda request: reverse("javascript-catalog"),
        lambda request: static("desk/buttons.js"),
        lambda request: static("desk/frame.js"),
    ],
    "SIDEBAR": {"navigation": "tournaments.desk.sidebar.navigation"},
    "COLORS": {
        "primary": dict(zip(_WEIGHTS, _FELT.split(), strict=True)),
        "base": dict(zip(_WEIGHTS, _STONE.split(), strict=True)),
    },
}

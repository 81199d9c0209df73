from django.contrib import admin
from django.urls import include, path
from django.views.i18n import JavaScriptCatalog

from spades_site.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("jsi18n/", JavaScriptCatalog.as_view(), name="javascript-catalog"),
    path("admin/", admin.site.urls),
    path("api/", include("api.urls")),
    path("", include("spades_site.pages.urls")),
]

"""The ASGI application: static files, then sockets or Django."""

import gc
import os

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.contrib.staticfiles.finders import AppDirectoriesFinder
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spades_site.settings")


def _build() -> ServeStaticASGI:
    pages = get_asgi_application()
    from spades_site.live.routing import application as sockets
    from spades_site.live.standings_polls import answering_polls

    router = ProtocolTypeRouter({"http": answering_polls(pages), "websocket": sockets})
    # Files are served from where they are installed, so there is nothing to collect. The first
    # app wins, as it does for Django's finder.
    site = ServeStaticASGI(router, autorefresh=settings.DEBUG)
    for storage in reversed(AppDirectoriesFinder().storages.values()):
        site.add_files(storage.path(""), settings.STATIC_URL)
    return site


application = _build()
# A full collection stops every table, so make it rare, and spare it the modules.
gc.freeze()
gc.set_threshold(2000, 10, 100)

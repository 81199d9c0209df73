from channels.routing import URLRouter
from django.urls import path, re_path

from .chat_socket import chat_socket
from .game_socket import Event, Receive, Send, game_socket
from .standings_socket import standings_socket


async def _no_such_socket(scope: Event, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})


# Channels borrows Django's `path`, whose stubs know only of views.
application = URLRouter(
    [
        path("ws/games/<uuid:game_id>/", game_socket),  # type: ignore[arg-type, list-item]
        path("ws/games/<uuid:game_id>/chat/", chat_socket),  # type: ignore[arg-type, list-item]
        path("ws/clubs/<slug:slug>/chat/", chat_socket),  # type: ignore[arg-type, list-item]
        path("ws/tournaments/<slug:slug>/standings/", standings_socket),  # type: ignore[arg-type, list-item]
        re_path("", _no_such_socket),  # type: ignore[arg-type, list-item]
    ]
)

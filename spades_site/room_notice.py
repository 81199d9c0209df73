"""What `serve` tells the terminal about the room's network."""

import io

import segno

from tournaments.hall.network import Obstacle, Reach

OBSTACLES = {
    Obstacle.LOOPBACK: "Only this computer can open it. For phones, add --host 0.0.0.0.",
    Obstacle.NO_NETWORK: (
        "This computer is on no network, so phones cannot reach it. Join the room's Wi-Fi or a "
        "hotspot; the desk will then show the address."
    ),
    Obstacle.HOSTS: (
        "Phones that use this computer's address will be refused, because SPADEWORK_HOSTS does "
        "not list it."
    ),
}
WHITE_ON_BLACK, PLAIN = "\x1b[97;40m", "\x1b[0m"


def room_notice(reach: Reach, *, encoding: str, colour: bool) -> str:
    if reach.obstacle:
        return OBSTACLES[reach.obstacle]
    first, *others = (f"{origin}/" for origin in reach.origins)
    lines = [f"Phones on the same network open {first}", _drawn(first, encoding, colour)]
    if others:
        lines.append(f"If that does not work, this computer is also at {', '.join(others)}")
    return "\n".join(lines)


def _drawn(address: str, encoding: str, colour: bool) -> str:
    has_blocks = "▀▄█".encode(encoding, "replace").count(b"?") == 0
    drawing = io.StringIO()
    segno.make_qr(address, error="m").terminal(drawing, border=2, compact=has_blocks)
    lines = drawing.getvalue().splitlines()
    # The blocks are the code's light squares, so a light terminal would show it inverted.
    if colour and has_blocks:
        lines = [WHITE_ON_BLACK + line + PLAIN for line in lines]
    return "\n".join(lines)

"""QR codes for pages and prints."""

import segno
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _


def qr_svg(text: str, *, label: str = "") -> SafeString:
    """An inline `<svg class="qr">` that fills its container's width. `label` is read aloud.

    It is black on white in either theme, since many cameras cannot read an inverted code.
    """
    drawn = segno.make_qr(text, error="m").svg_inline(
        svgclass="qr", lineclass=None, omitsize=True, dark="#000", light="#fff"
    )
    opening = format_html(
        '<svg role="img" aria-label="{}" shape-rendering="crispEdges"', label or _("QR code")
    )
    # The text reaches the drawing only as path data.
    return opening + mark_safe(drawn.removeprefix("<svg"))

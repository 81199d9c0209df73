"""Using the admin's pages as a browser would: a form sends what its page put in it."""

from html import unescape
from html.parser import HTMLParser

from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags


def url(name, *args):
    return reverse(f"admin:{name}", args=[getattr(arg, "pk", arg) for arg in args])


def signed_in(player):
    client = Client()
    client.force_login(player)
    return client


def text_of(response):
    html = response if isinstance(response, str) else response.content.decode()
    return " ".join(unescape(strip_tags(html)).split())


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.open, self.attrs = [], None, {}

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.forms.append({"action": attrs.get("action"), "values": {}, "buttons": []})
        elif not self.forms or "disabled" in attrs:
            self.open = None
        elif tag == "button":
            self.open = tag
            self.forms[-1]["buttons"].append({**attrs, "text": ""})
        elif tag == "option" and self.open == "select":
            if self.values[-1] is None or "selected" in attrs:
                self.values[-1] = attrs["value"]
        elif tag in ("input", "select", "textarea") and "name" in attrs:
            self.open, self.values = tag, self.forms[-1]["values"].setdefault(attrs["name"], [])
            if attrs.get("type") not in ("checkbox", "radio"):
                self.values.append(None if tag == "select" else attrs.get("value", ""))
            elif "checked" in attrs:
                self.values.append(attrs.get("value", "on"))

    def handle_data(self, data):
        if self.open == "button":
            self.forms[-1]["buttons"][-1]["text"] += data
        elif self.open == "textarea":
            self.values[-1] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag == self.open:
            self.open = None


def filled(page, button, changes):
    """The address and the data that pressing the first button with this text would send."""
    parser = _Forms()
    parser.feed(page.content.decode())
    found = [(f, b) for f in parser.forms for b in f["buttons"] if button in b["text"]]
    assert found, f"no button {button!r} in: {text_of(page)}"
    form, pressed = found[0]
    assert changes.keys() <= form["values"].keys(), "the form has no such field"
    ticks = {name: ["on"] * value for name, value in changes.items() if isinstance(value, bool)}
    data = form["values"] | changes | ticks
    if "name" in pressed:
        data[pressed["name"]] = pressed["value"]
    return pressed.get("formaction") or form["action"] or page.request["PATH_INFO"], data


def press(page, button, changes=None, /, *, follow=True, **more):
    address, data = filled(page, button, {**(changes or {}), **more})
    return page.client.post(address, data, follow=follow)


def error_by(page, field):
    """The sentence that the page shows beside a field."""
    html = page.content.decode().split(f'data-errors-of="{field}"')[1]
    return text_of(html[html.index(">") + 1 : html.index("</div>")])

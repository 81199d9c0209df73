"""An event's admin pages, as its organizer uses them."""

import re
from html import unescape

from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from tests.events import Event, work


class Desk(Event):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.client = Client()
        self.client.force_login(self.organizer)

    def url(self, page, *ids):
        return reverse(f"admin:desk_{page}", args=[self._tournament.pk, *ids])

    def open(self, page, /, *ids, **query):
        answer = self.client.get(self.url(page, *ids), query, follow=True)
        assert answer.status_code == 200
        return answer

    def send(self, page, *ids, **fields):
        answer = self.client.post(self.url(page, *ids), fields, follow=True)
        assert answer.status_code == 200
        work()
        return answer

    def result_form(self, *names):
        """The match's id, and the hidden fields of its page's result form."""
        match = self.match(*names).pk
        return match, hidden_fields(self.open("match", match))

    def type_result(self, *names, **fields):
        match, hidden = self.result_form(*names)
        return self.send("result", match, **hidden, **fields)

    def offered(self, page, *ids):
        return re.findall(r'name="action" value="(\w+)"', self.open(page, *ids).text)


def words(answer):
    """What a page says, without its markup."""
    return " ".join(unescape(strip_tags(answer.text.replace("<", " <"))).split())


def hidden_fields(answer):
    found = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', answer.text)
    return {name: unescape(value) for name, value in found}

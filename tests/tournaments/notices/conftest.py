import pytest

from spades_site.environment import mail_server
from tests.mail import MailServer


@pytest.fixture
def stopped_smtp(settings, monkeypatch):
    """The site is set to use this server, which is not running."""
    server = MailServer()
    monkeypatch.setenv("EMAIL_URL", server.url)
    settings.MAIL_SERVER = mail_server()
    return server


@pytest.fixture
def smtp(stopped_smtp):
    with stopped_smtp.running() as server:
        yield server

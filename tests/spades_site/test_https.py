import pytest
from django.core import checks
from django.test import override_settings

from spades_site.environment import https_settings


@pytest.mark.django_db
def test_behind_https_the_deployment_checks_are_clean(client, monkeypatch):
    monkeypatch.setenv("SPADEWORK_HTTPS", "true")
    with override_settings(**https_settings()):
        found = checks.run_checks(tags=[checks.Tags.security], include_deployment_checks=True)
        assert [each.id for each in found if not each.is_silenced()] == []
        assert client.get("/learn/")["Location"] == "https://testserver/learn/"
        assert client.get("/healthz").status_code == 200
        page = client.get("/account/sign-in/", headers={"X-Forwarded-Proto": "https"})
        assert "max-age" in page["Strict-Transport-Security"]
        assert page.cookies["csrftoken"]["secure"]

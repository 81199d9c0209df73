import re
import socket
import stat

import httpx
import pytest

from spades_site.version import VERSION
from tests.servers import Site, free_port


def one_line(done):
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    return line


def test_the_version_and_the_help_are_spadeworks_own(embedded):
    listed = re.findall(r"^  (\w+)", embedded.run().stdout, re.MULTILINE)
    assert listed == ["adduser", "arena", "backup", "rerate", "restore", "serve", "verify"]
    assert embedded.run("--version").stdout == f"Spadework {VERSION}\n"


def test_a_port_in_use_is_one_line(embedded):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in one_line(embedded.run("serve", "--port", str(port)))


def test_a_second_server_on_one_data_folder_is_one_line(site):
    assert "another server is using" in one_line(site.run("serve", "--port", "0"))


@pytest.mark.parametrize("command", [("serve", "--port", "0"), ("adduser", "ada")])
def test_a_database_that_cannot_be_reached_is_one_line_without_its_password(tmp_path, command):
    nowhere = f"127.0.0.1:{free_port()}"
    site = Site(
        tmp_path, DATABASE_URL=f"postgresql://u:hush@{nowhere}/d", REDIS_URL=f"redis://{nowhere}"
    )
    line = one_line(site.run(*command))
    assert "cannot reach the database" in line
    assert "hush" not in line


def test_a_password_that_cannot_be_read_is_not_quoted(tmp_path):
    nowhere = f"127.0.0.1:{free_port()}"
    urls = {
        "DATABASE_URL": f"postgresql://u:hush%zz@{nowhere}/d",
        "REDIS_URL": f"redis://{nowhere}",
    }
    line = one_line(Site(tmp_path, **urls).run("adduser", "ada"))
    assert ("percent-encode" in line, "hush" in line) == (True, False)


def test_one_service_without_the_other_is_one_line(tmp_path):
    site = Site(tmp_path, REDIS_URL=f"redis://127.0.0.1:{free_port()}")
    assert "both DATABASE_URL and REDIS_URL" in one_line(site.run("serve"))


def test_a_file_that_is_no_database_is_one_line(embedded):
    (embedded.folder / "data").mkdir()
    (embedded.folder / "data" / "spadework.sqlite3").write_text("a shopping list, " * 20)
    assert "not a database" in one_line(embedded.run("serve", "--port", "0"))


def test_behind_https_check_deploy_is_clean(tmp_path):
    site = Site(tmp_path, SPADEWORK_HTTPS="true")
    done = site.run("check", "--deploy", "--fail-level", "WARNING")
    assert done.returncode == 0, done.stderr


def test_adduser_works_while_the_site_runs(site):
    with site.api(site.adduser("Olga", "Elm Street")) as api:
        body = {"club": "elm-street", "slug": "e", "name": "E", "stages": [{"format": "swiss"}]}
        assert api.post("tournaments/", json=body).status_code == 201
    assert "letters, numbers" in one_line(site.run("adduser", "two words"))


def test_debug_is_off_and_the_secret_key_is_generated_and_private(site):
    page = httpx.get(f"{site.url}/no-such-page/", trust_env=False)
    assert (page.status_code, "DEBUG" in page.text) == (404, False)
    key = site.folder / "data" / "secret_key"
    assert (len(key.read_text()), stat.S_IMODE(key.stat().st_mode)) == (64, 0o600)


def test_the_demo_has_events_under_way_and_links_that_sign_in(embedded):
    embedded.start("--demo")
    with embedded.api() as api:
        statuses = [each["status"] for each in api.get("tournaments/").json()["results"]]
    assert sorted(statuses) == ["finished"] * 2 + ["open"] + ["running"] * 5
    for label, landing in [("Demo Organizer", "/admin/"), ("Demo Player", "/")]:
        with httpx.Client(trust_env=False, follow_redirects=True, timeout=60) as browser:
            link = embedded.printed_link(label)
            token = re.search(r'csrfmiddlewaretoken" value="(\w+)', browser.get(link).text)[1]
            page = browser.post(link, data={"csrfmiddlewaretoken": token})
        assert (page.url.path, "Online Cup" in page.text) == (landing, True)

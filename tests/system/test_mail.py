from tests.mail import links_in, parse
from tests.servers import wait_for


def test_the_running_site_files_mail_whose_links_lead_back_to_it(site):
    with site.api(site.adduser("herald", organizer_of="Heralds")) as api:
        event = {"club": "heralds", "slug": "heralded", "name": "Heralded", "status": "open"}
        players = [{"name": "Ada", "email": "heralded@example.org"}, {"name": "Ben"}]
        for path, body in (
            ("", event | {"stages": [{"format": "swiss"}]}),
            ("heralded/entries/", {"players": players}),
            ("heralded/announcements/", {"subject": "Doors at seven"}),
        ):
            api.post(f"tournaments/{path}", json=body).raise_for_status()

    def filed():
        texts = (file.read_bytes() for file in (site.folder / "data/mail").glob("*.eml"))
        return [parse(text) for text in texts if b"Heralded: Doors at seven" in text]

    [message] = wait_for(filed, what="the mail")
    assert message["To"] == "heralded@example.org"
    assert links_in(message)[0] == f"{site.url}/t/heralded/"

import pytest

from tests.servers import Site
from tests.spades_site.live.chat_sockets import ChatSocket


@pytest.mark.services
def test_chat_crosses_from_one_web_process_to_another(scaled, tmp_path_factory):
    token = scaled.adduser("ada", organizer_of="Aces")
    with Site(tmp_path_factory.mktemp("second")) as second:
        second.environment = scaled.environment
        second.start()
        with ChatSocket(second.url, "clubs/aces", token) as far, scaled.api(token) as api:
            said = api.post("clubs/aces/chat/", json={"text": "Hello"}).json()
            far.hears("Hello")
            assert api.get("clubs/aces/chat/").json()["people"] == [said["author"]]
            api.delete(f"messages/{said['id']}/")
            far.hears()

import asyncio
import threading
import uuid

import pytest
import redis

from spades_site.live import hub as hub_module
from spades_site.live.hub import Hub
from tests.servers import free_port


def listen(hub, topic):
    heard = asyncio.Queue()
    hub.subscribe(topic, heard.put_nowait)
    return heard


async def publish_until_heard(hub, topic, version, heard):
    """A publish is lost if the other end has not subscribed yet."""
    async with asyncio.timeout(30):
        while heard.empty() or heard.get_nowait() != version:
            hub.publish(topic, version)
            await asyncio.sleep(0.05)


def test_another_thread_wakes_the_listeners_of_that_topic_alone():
    async def scenario():
        hub = Hub()
        ours, theirs = listen(hub, "ours"), listen(hub, "theirs")
        threading.Timer(0.05, hub.publish, ["ours", 7]).start()
        return await asyncio.wait_for(ours.get(), 30), theirs.empty()

    assert asyncio.run(scenario(), debug=True) == (7, True)


def test_with_redis_down_a_process_still_tells_its_own_sockets(caplog):
    async def scenario():
        hub = Hub(f"redis://127.0.0.1:{free_port()}")
        heard = listen(hub, "game")
        hub.publish("game", 7)
        return await asyncio.wait_for(heard.get(), 30)

    assert asyncio.run(scenario()) == 7
    assert "Could not publish" in caplog.text


@pytest.mark.services
def test_a_subscription_outlasts_idleness_and_a_cut_connection(redis_url, caplog):
    name = topic = uuid.uuid4().hex

    async def scenario(admin):
        worker, web = Hub(redis_url), Hub(f"{redis_url}?client_name={name}")
        heard = listen(web, topic)
        await publish_until_heard(worker, topic, 1, heard)

        # Longer than the five seconds after which redis-py gives up on a blocking read.
        await asyncio.sleep(6)
        while not heard.empty():
            heard.get_nowait()
        worker.publish(topic, 2)
        assert await asyncio.wait_for(heard.get(), 30) == 2
        assert hub_module.__name__ not in {record.name for record in caplog.records}

        (ours,) = [client for client in admin.client_list("pubsub") if client["name"] == name]
        admin.client_kill_filter(_id=ours["id"])
        await publish_until_heard(worker, topic, 3, heard)

    with redis.Redis.from_url(redis_url) as admin:
        asyncio.run(scenario(admin))

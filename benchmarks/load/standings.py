"""Reading standings, and changing them."""

import asyncio
import statistics
import time
from typing import Any

import httpx

from benchmarks.load.sites import last_standings_id
from benchmarks.load.wire import Reader
from tests.servers import Site

SINGLE_RESULTS, BURST = 7, 10
# A tournament of one stage stores that stage's ranking and the overall one.
ROWS_A_COUNT = 2


def path_of(event: Any) -> str:
    return f"/api/v1/tournaments/{event['slug']}/standings/"


async def requests_a_second(port: int, path: str, seconds: float) -> tuple[float, int]:
    """Whole answers on eight connections, and the size of one."""
    readers = [await Reader().open(port) for _ in range(8)]
    size = (await readers[0].get(path)).size
    began, answered = time.perf_counter(), 0

    async def read(reader: Reader) -> None:
        nonlocal answered
        while time.perf_counter() < began + seconds:
            await reader.get(path)
            answered += 1
        reader.transport.close()

    await asyncio.gather(*map(read, readers))
    return answered / (time.perf_counter() - began), size


async def poll(port: int, path: str, seconds: float, rate: int) -> float:
    """A crowd that sends its ETag back nine times in ten. Returns the rate that it reached."""
    began, answered, crowd = time.perf_counter(), 0, 50

    async def read(place: int) -> None:
        nonlocal answered
        reader, etag = await Reader().open(port), ""
        for turn in range(int(seconds * rate / crowd)):
            await asyncio.sleep(began + (turn * crowd + place) / rate - time.perf_counter())
            etag = (await reader.get(path, etag if (turn + place) % 10 else "")).etag
            answered += 1
        reader.transport.close()

    await asyncio.gather(*map(read, range(crowd)))
    return answered / (time.perf_counter() - began)


async def report_freshness(site: Site, event: Any) -> None:
    matches, path = iter(event["matches"]), path_of(event)
    client = httpx.AsyncClient(base_url=site.url, timeout=60, trust_env=False)

    async def games_played() -> int:
        return sum(int(row["played"]) for row in (await client.get(path)).json()["rows"])

    async def enter(match: int) -> None:
        answer = await client.put(
            f"/api/v1/matches/{match}/result/",
            json={"games": [{"scores": [510, 340]}]},
            headers={"Authorization": f"Token {event['token']}"},
        )
        answer.raise_for_status()

    async def until_fresh(results: int) -> tuple[float, float]:
        """The seconds until all are acknowledged, and until a stranger is shown them all."""
        await asyncio.sleep(1.5)
        played, reader = await games_played(), await Reader().open(site.port)
        etag, began = (await reader.get(path)).etag, time.perf_counter()
        await asyncio.gather(*(enter(next(matches)) for _ in range(results)))
        acknowledged = time.perf_counter() - began
        reader.transport.close()
        reader = await Reader().open(site.port)
        while True:
            seen, etag = etag, (await reader.get(path, etag)).etag
            if etag != seen and await games_played() == played + 2 * results:
                reader.transport.close()
                return acknowledged, time.perf_counter() - began
            await asyncio.sleep(0.02)

    async with client:
        singles = [(await until_fresh(1))[1] for _ in range(SINGLE_RESULTS)]
        print(
            f"a result to fresh standings: median {statistics.median(singles):.2f} s, "
            f"worst of {SINGLE_RESULTS} {max(singles):.2f} s"
        )
        for _ in range(2):
            before = last_standings_id(site)
            acknowledged, fresh = await until_fresh(BURST)
            print(
                f"{BURST} results at once: acknowledged in {acknowledged:.2f} s, fresh in "
                f"{fresh:.2f} s, counts stored {(last_standings_id(site) - before) // ROWS_A_COUNT}"
            )

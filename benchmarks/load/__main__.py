"""Loads a real site through its sockets and its API. Each part takes about a minute.

python -m benchmarks.load {moves,tables,standings,start}
scripts/with-services python -m benchmarks.load PART --scaled
"""

import argparse
import asyncio
import gc
import resource
import statistics
import time

import httpx
import uvloop

from benchmarks.load import players, sites, standings
from benchmarks.load.players import Seating

BUSY_TABLES = 100
POLLS_A_SECOND = 500


async def moves(options: argparse.Namespace) -> None:
    count = min(options.tables, BUSY_TABLES)
    with sites.furnished(scaled=options.scaled, tables=count) as (site, made):
        sites.start(site)
        async with players.seated(site.port, [Seating(*t) for t in made["tables"]]) as tables:
            ours = await players.flat_out(tables, options.seconds)
        print(f"the site: {ours:.0f} moves a second")
        port = sites.start_baselines(site)
        for way in ("orm", "driver"):
            seatings = [Seating(f"/{way}/{number}", [""] * 4) for number in range(count)]
            async with players.seated(port, seatings) as tables:
                bare = await players.flat_out(tables, options.seconds)
            print(f"bare handler, by {way}: {bare:.0f} a second; the site has {ours / bare:.0%}")


async def tables(options: argparse.Namespace) -> None:
    sizes = {"tables": options.tables, "entries": options.entries}
    with sites.furnished(scaled=options.scaled, **sizes) as (site, made):
        sites.start(site)
        web, began = site.server.pid, time.perf_counter()
        print(f"before any socket: {sites.peak_megabytes(web):.0f} MB")
        async with players.seated(site.port, [Seating(*t) for t in made["tables"]]) as tables:
            print(f"{4 * len(tables)} sockets opened in {time.perf_counter() - began:.1f} s")
            for rate in (0, POLLS_A_SECOND):
                used, began = sites.cpu_seconds(web), time.perf_counter()
                path = standings.path_of(made["event"])
                crowd = [standings.poll(site.port, path, options.seconds, rate)] if rate else []
                playing = asyncio.create_task(players.paced(tables, options.seconds, every=2))
                polls, delays = sum(await asyncio.gather(*crowd)), await playing
                share = (sites.cpu_seconds(web) - used) / (time.perf_counter() - began)
                median, p99 = (delays[int(len(delays) * part)] * 1000 for part in (0.5, 0.99))
                print(
                    f"{len(delays)} moves beside {polls:.0f} polls a second: median {median:.0f} "
                    f"ms, 99th percentile {p99:.0f} ms, worst {delays[-1] * 1000:.0f} ms; web "
                    f"process {share:.0%} of a core, {sites.peak_megabytes(web):.0f} MB at most"
                )


async def read_standings(options: argparse.Namespace) -> None:
    with sites.furnished(scaled=options.scaled, entries=options.entries) as (site, made):
        sites.start(site)
        event, port, seconds = made["event"], sites.start_baselines(site), options.seconds
        ours, size = await standings.requests_a_second(site.port, standings.path_of(event), seconds)
        print(f"the site: {ours:.0f} requests a second, of {size / 1000:.0f} kB")
        plain, size = await standings.requests_a_second(port, f"/plain/{event['slug']}/", seconds)
        print(f"a serializer: {plain:.1f}, of {size / 1000:.0f} kB; {ours / plain:.0f} times fewer")
        await standings.report_freshness(site, event)


async def start(options: argparse.Namespace) -> None:
    with sites.furnished(scaled=options.scaled) as (site, _), httpx.Client(trust_env=False) as web:
        waits = []
        for _ in range(5):
            began = time.perf_counter()
            site.start_beside(*site.command, "serve", "--port", str(site.port))
            while site.others[-1].poll() is None:
                try:
                    web.get(site.url, timeout=60, follow_redirects=True).raise_for_status()
                    break
                except httpx.ConnectError:
                    await asyncio.sleep(0.02)
            assert site.others[-1].poll() is None, site.log
            waits.append(time.perf_counter() - began)
            if len(waits) < 5:
                site.stop()
        print(f"first page: median {statistics.median(waits):.2f} s, worst {max(waits):.2f} s")
        await asyncio.sleep(2)
        used = sites.cpu_seconds(pid := site.others[-1].pid)
        await asyncio.sleep(10)
        print(f"idle: the web process uses {(sites.cpu_seconds(pid) - used) / 10:.1%} of a core")


PARTS = {"moves": moves, "tables": tables, "standings": read_standings, "start": start}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--scaled", action="store_true", help="on PostgreSQL and Redis")
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--entries", type=int, default=256)
    parser.add_argument("--seconds", type=float, default=10, help="of each timed phase")
    arguments = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    # The client's own pauses would be charged to the site.
    gc.disable()
    uvloop.run(PARTS[arguments.part](arguments))

"""Seconds from an empty site to a champion, for sixteen bot teams on the embedded size."""

import tempfile
import time

from tests.bot_cup import run_bot_cup
from tests.servers import Site


def main() -> None:
    for _ in range(3):
        with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
            token = site.start().adduser("ada", "Bots")
            began = time.perf_counter()
            run_bot_cup(site, token)
            print(f"31 games to 500, creation to standings: {time.perf_counter() - began:.1f} s")


if __name__ == "__main__":
    main()

import argparse
import shutil
import signal
import sys
import tempfile
from pathlib import Path

from .conducting import run
from .sites import SIZES


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.faults", description=run.__doc__)
    parser.add_argument("size", choices=SIZES)
    parser.add_argument("--seed", type=int, default=1, help="chooses moves, results and moments")
    parser.add_argument(
        "--passes", type=int, default=1, choices=range(1, 6), help="times to kill each part"
    )
    parser.add_argument("--down", type=float, default=3, help="least seconds that a part is dead")
    given = parser.parse_args()
    # So that the site's processes are ended on the way out.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))

    folder = Path(tempfile.mkdtemp(prefix="spadework-faults-"))
    print(f"The logs are in {folder}, which is kept if the run fails.", flush=True)
    with SIZES[given.size](folder) as site:
        run(site, seed=given.seed, passes=given.passes, down=given.down)
    shutil.rmtree(folder)


main()

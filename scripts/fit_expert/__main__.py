"""Fits the expert's networks and writes their weights: python -m scripts.fit_expert FOLDER

The folder keeps the standard bot's example hands, which take minutes to play, for next time.
"""

import argparse
from pathlib import Path

import numpy as np

from gameplay.bots.expert.networks import WEIGHTS

from .examples import HANDS, examples
from .imitation import fit_bids, fit_play, positions
from .practice import Drill, practise

COUNTED = {"scoring": {"failed_nil_tricks": "count"}}
PARTNERS = (
    Drill({}, bag=8),
    Drill({}, bag=3),
    Drill({"preset": "new_york"}),
    Drill(COUNTED, bag=9),
    Drill({}, bag=10),
    Drill({"preset": "joker_joker_deuce_deuce"}),
    Drill(COUNTED, bag=4),
    Drill({}, bag=0),
)
SOLO = (Drill({"preset": "solo"}, bag=4), Drill({"preset": "solo"}, bag=8))
PARTNERS_BATCHES, SOLO_BATCHES = 720, 120


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    hands = {preset: list(positions(examples(preset, folder))) for preset in HANDS}
    solo = hands.pop("solo")
    partnered = [hand for played in hands.values() for hand in played]
    bids, usual = fit_bids(partnered + solo), fit_play(partnered)
    usual_solo = fit_play(solo, start=usual)
    fitted = {
        "bids": bids,
        "usual_partners": usual,
        "usual_solo": usual_solo,
        "strong_partners": practise(PARTNERS, bids, usual, PARTNERS_BATCHES),
        "strong_solo": practise(SOLO, bids, usual_solo, SOLO_BATCHES),
    }
    np.savez_compressed(WEIGHTS, **{name: net.astype(np.float16) for name, net in fitted.items()})


if __name__ == "__main__":
    main()

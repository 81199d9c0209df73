"""Rewrites docs/rules.md from the engine's own definitions: python scripts/rules_reference.py"""

import json
from collections.abc import Iterator
from pathlib import Path

from gameplay.rules import PRESETS, SECTIONS, Option, describe, options, resolve_rules
from gameplay.rules.bidding import MAX_POSSIBLES
from gameplay.rules.choices import CallName
from gameplay.rules.ending import LONGEST_GAME
from gameplay.rules.misdeal import MAX_REDEALS
from gameplay.rules.score_options import MAX_HANDS
from gameplay.rules.scoring import GAME_CALL_POINTS

STANDARD = PRESETS["standard"].rules

INTRODUCTION = """\
<!-- Written by scripts/rules_reference.py. Change that, or the options, and run it again. -->
# Rules reference

A rule set is a preset with any options changed. Each game stores its whole rule set, so a later
change to a preset never alters it.

```json
{"preset": "standard", "scoring": {"bag_limit": 5}, "ending": {"target": 300}}
```

An unknown option, a value out of range, and two options that conflict are refused by name.

| word | also called | meaning |
|---|---|---|
| side | team | Two partners, or one player where there are none |
| trick | book | One card from each hand |
| contract | bid | The tricks that a side promises |
| overtrick | bag | A trick beyond the contract |
| minimum contract | board | The least that a side may bid |
| set | | Failing the contract |
| moon | Boston | Every trick |
"""

RULINGS = f"""\
## Where tables differ

These points have no agreed rule, so the choices are Spadework's own.

- **The dummy seating** follows Dan Corkill's game, but two rules are ours: the dummy is turned up
  after the opening lead, and each defender scores 10 a trick.
- **Blind bids** are all chosen before the ordinary bidding starts. A blind contract or call needs
  both partners to agree before either has looked.
- **Calls.** A moon or a double nil is called on the player's turn to bid. The other calls come
  last, after any exchange of cards. A no-trump contract loses double however it is set.
- **A call worth the game** is also written down as {GAME_CALL_POINTS} points, won or lost.
- **Forced bids.** When no bid would be legal, `total_cannot_match` gives way, then the contract
  limits by as little as possible, then `zero`.
- **Team bidding.** A player may announce up to {MAX_POSSIBLES} possibles.
- **Two nils on one side** make one exchange of cards, for the nil that moves more.
- **Misdeals.** Everyone is asked before the bidding, and before any spare cards are picked up.
  One hand is thrown in at most {MAX_REDEALS} times.
- **Identical cards.** With six players, if two hold the card that decides who leads or takes the
  spare cards, it is the first of them from the dealer's left.
- **Endings** are checked in this order: a game won or lost outright, sets, the losing score, the
  target, the limits. When a side loses, the best of the rest wins. Every game stops after
  {MAX_HANDS} hands unless it is tied, and one still tied after {LONGEST_GAME} is a draw.
"""


def code(value: object) -> str:
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"


def values(option: Option) -> str:
    if not 0 < len(option.choices) <= 10:
        return option.accepts
    listed = "<br>".join(f"{code(choice.value)}: {choice.label}" for choice in option.choices)
    return listed if option.kind == "choice" else f"A list of:<br>{listed}"


def standard_game() -> Iterator[str]:
    yield "## The standard game\n"
    for title, sentences in describe(STANDARD):
        yield f"**{title}.** {' '.join(sentences)}\n"


def presets() -> Iterator[str]:
    yield "## Presets\n\n| preset | game | changes from `standard` |\n|---|---|---|"
    for preset in PRESETS.values():
        changes = (
            f"`{option.name}` {code(option.value(preset.rules))}"
            for option in options()
            if option.value(preset.rules) != option.value(STANDARD)
        )
        yield f"| `{preset.name}` | **{preset.title}.** {preset.summary} | {', '.join(changes)} |"
    yield ""


def option_tables() -> Iterator[str]:
    yield "## Options\n"
    for section, title in SECTIONS.items():
        yield f"### {title} (`{section}`)\n"
        yield "| option | meaning | values | standard |\n|---|---|---|---|"
        for option in options():
            if option.section == section:
                meaning = f"**{option.label}.** {option.help}"
                default = code(option.value(STANDARD))
                yield f"| `{option.name}` | {meaning} | {values(option)} | {default} |"
        yield ""


def calls() -> Iterator[str]:
    yield "## Calls\n\nAt their standard values:\n"
    rules = resolve_rules({"bidding": {"calls": list(CallName)}})
    yield from (f"- {sentence}" for sentence in dict(describe(rules))["Calls"])
    yield ""


def wong() -> Iterator[str]:
    plain, bonuses = (dict(describe(PRESETS[n].rules))["Scoring"] for n in ("three", "three_wong"))
    yield "## Wong's bonuses\n"
    yield from (f"- {sentence}" for sentence in bonuses if sentence not in plain)
    yield ""


def reference() -> str:
    parts = [*standard_game(), *presets(), *option_tables(), *calls(), *wong()]
    return "\n".join([INTRODUCTION, *parts, RULINGS])


if __name__ == "__main__":
    (Path(__file__).parents[1] / "docs" / "rules.md").write_text(reference(), encoding="utf-8")

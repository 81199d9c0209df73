import json
from argparse import ArgumentParser
from time import monotonic
from typing import Any

from django.core.management import BaseCommand, CommandError

from gameplay.bots import LEVELS, arena
from gameplay.bots.arena.contest import BUDGET, PATIENCE, PROGRAM
from gameplay.bots.expert import FULL_BUDGET
from gameplay.rules import RulesError, RuleSet, resolve_rules

# Seconds between reports of progress: on a terminal, and in a log.
_LIVE, _LOGGED = 0.2, 30


class Command(BaseCommand):
    help = "Play two bots against each other, with each run of deals played from every side."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add, who = parser.add_argument, f"{', '.join(LEVELS)}, or {PROGRAM}COMMAND for a program"
        add("a", metavar="A", help=who)
        add("b", metavar="B", help="the same; it plays every other side")
        add("--games", type=int, default=100, metavar="N", help="default: 100")
        add("--rules", default="standard", metavar="PRESET", help="default: standard")
        add(
            "--set",
            action="append",
            default=[],
            dest="changes",
            metavar="OPTION=VALUE",
            help="change a rule, as in --set ending.target=300; may be repeated",
        )
        add("--seed", type=int, default=0, metavar="N", help="chooses the deals; default: 0")
        add(
            "--budget",
            type=int,
            default=BUDGET,
            metavar="N",
            help=f"the expert's play-outs a decision; default: {BUDGET}; full: {FULL_BUDGET}",
        )
        add("--processes", type=int, metavar="N", help="default: one for each core")
        add(
            "--timeout",
            type=float,
            default=PATIENCE,
            metavar="SECONDS",
            help=f"how long a program has for each answer; default: {PATIENCE:g}",
        )
        add("--json", action="store_true", help="print the figures as one JSON object")

    def handle(self, *args: Any, a: str, b: str, **options: Any) -> None:
        self.live, self.shown = self.stderr.isatty(), monotonic()
        try:
            rules = _rules(options["rules"], options["changes"])
            terms = (options[name] for name in ("games", "seed", "budget", "timeout"))
            report = arena.run(
                arena.Contest(a, b, rules, *terms),
                processes=options["processes"],
                progress=self._show if options["verbosity"] else lambda report: None,
            )
        except (arena.ArenaError, RulesError) as error:
            raise CommandError(error) from None
        except KeyboardInterrupt:
            raise CommandError("Stopped before the last game.", returncode=130) from None
        self.stdout.write(json.dumps(report.to_json()) if options["json"] else str(report))

    def _show(self, report: arena.Report) -> None:
        last = report.games == report.contest.games
        if (
            last
            or report.games == 1
            or monotonic() > self.shown + (_LIVE if self.live else _LOGGED)
        ):
            self.shown = monotonic()
            line = f"{report.games} of {report.contest.games} games: A has {report.win_rate:6.1%}"
            self.stderr.write(line, str, ending="\r" if self.live and not last else "\n")


def _rules(preset: str, changes: list[str]) -> RuleSet:
    spec: dict[str, Any] = {"preset": preset}
    for change in changes:
        key, equals, text = change.partition("=")
        if not equals:
            raise CommandError(f"--set takes OPTION=VALUE, as in ending.target=300, not {key!r}.")
        try:
            value = json.loads(text)
        except (ValueError, RecursionError):
            value = text
        section, dot, option = key.partition(".")
        earlier = spec.get(section)
        others = earlier if isinstance(earlier, dict) else {}
        spec[section] = others | {option: value} if dot else value
    return resolve_rules(spec)

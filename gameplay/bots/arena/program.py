"""An outside program as a contestant: a line of JSON to it, and a line back."""

import json
import shlex
import subprocess
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from gameplay.rules import Action, IllegalAction, View, parse_action

from .contest import ArenaError

PROTOCOL = 1
LONGEST_ANSWER = 10_000
_SECONDS_TO_EXIT = 1


class Program:
    def __init__(self, command: str, patience: float) -> None:
        self.name, self.patience = f"The program {command!r}", patience
        try:
            words = shlex.split(command)
            if not words:
                raise ValueError("there is no command after exec:")
            self.process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise ArenaError(f"{self.name} cannot be started: {cause}.") from None
        self.questions: SimpleQueue[bytes] = SimpleQueue()
        self.answers: SimpleQueue[bytes] = SimpleQueue()
        # Writing to a program that has hung can block, just as reading from it does.
        Thread(target=self._converse, daemon=True).start()

    def ask(self, view: View) -> Action:
        message = {"protocol": PROTOCOL, "rules": view.rules.to_json(), "view": view.to_json()}
        self.questions.put(json.dumps(message).encode() + b"\n")
        try:
            line = self.answers.get(timeout=self.patience)
        except Empty:
            raise ArenaError(
                f"{self.name} gave no answer in {self.patience:g} seconds. "
                "It must end each answer with a newline, and flush its output."
            ) from None
        if not line:
            self.close()
            raise ArenaError(
                f"{self.name} stopped without answering, with exit code {self.process.returncode}."
            )
        try:
            return parse_action(json.loads(line))
        except IllegalAction as error:
            raise ArenaError(f"{self.name} answered {_excerpt(line)}. {error}") from None
        except (ValueError, RecursionError):
            raise ArenaError(
                f"{self.name} answered {_excerpt(line)}, which is not a line of JSON. "
                "Anything else that it prints must go to standard error."
            ) from None

    def close(self) -> None:
        self.questions.put(b"")
        try:
            self.process.wait(_SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def _converse(self) -> None:
        assert self.process.stdin is not None
        assert self.process.stdout is not None
        with suppress(OSError), self.process.stdout as output, self.process.stdin as its_input:
            while question := self.questions.get():
                its_input.write(question)
                its_input.flush()
                self.answers.put(output.readline(LONGEST_ANSWER))
        self.answers.put(b"")


def _excerpt(line: bytes) -> str:
    return repr(line.decode(errors="replace").strip()[:80])

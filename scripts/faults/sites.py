"""A site of each size, made of processes that are started here and ended by their ids."""

import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from glob import glob
from pathlib import Path
from typing import Any

import psycopg
import redis

from tests.servers import Site, free_port, wait_for

# Only to stop a hang, on however slow a machine.
PATIENCE = 300
CELERY = (sys.executable, "-m", "celery", "--app", "spades_site")
QUEUES = "default,bots,bot_games,mail"


@dataclass(frozen=True)
class Fault:
    name: str
    kill: Callable[[], object]
    start: Callable[[], object]
    # What must go on while this part is dead.
    play_goes_on: bool = False
    pages_go_on: bool = False


@dataclass(frozen=True)
class Running:
    webs: Sequence[Site]
    # The parts to kill on each pass, by its number.
    faults: Callable[[int], list[Fault]]
    others: Sequence["Program"] = ()


class Program:
    """A process and its group, which holds a worker's children."""

    def __init__(self, log: Path, *command: object, **options: Any) -> None:
        self.log = log
        self._command = [str(word) for word in command]
        self._options = options
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def start(self) -> None:
        with self.log.open("a") as log:
            self._process = subprocess.Popen(
                self._command, stdout=log, stderr=log, start_new_session=True, **self._options
            )

    def kill(self, how: int = signal.SIGKILL) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                os.killpg(process.pid, how)
            process.wait()


def find_program(name: str) -> str | None:
    """Debian keeps PostgreSQL's programs off the PATH."""
    folders = [*sorted(glob("/usr/lib/postgresql/*/bin"), reverse=True), os.environ["PATH"]]
    return shutil.which(name, path=os.pathsep.join(folders))


@contextmanager
def embedded(folder: Path) -> Iterator[Running]:
    with _web(folder) as web:
        web.start()
        yield Running([web], lambda _: [Fault("the embedded server", web.kill, web.start)] * 3)


@contextmanager
def scaled(folder: Path) -> Iterator[Running]:
    with ExitStack() as stack:
        database_url, database_fault = stack.enter_context(_postgresql(folder))
        redis_url, redis_fault = stack.enter_context(redis_server(folder))
        urls = {"DATABASE_URL": database_url, "REDIS_URL": redis_url}
        webs = [stack.enter_context(_web(folder, **urls)) for _ in range(2)]
        webs[0].start()

        def celery(name: str, *arguments: str) -> Program:
            log, root = folder / f"{name}.log", Path(__file__).parents[2]
            program = Program(log, *CELERY, *arguments, env=webs[0].environment, cwd=root)
            stack.callback(program.kill)
            program.start()
            return program

        work = ("worker", "--queues", QUEUES, "--concurrency", "2", "--hostname")
        workers = [celery(name, *work, name) for name in ("worker-1", "worker-2")]
        beat = celery("beat", "beat")
        webs[1].start()

        def faults(number: int) -> list[Fault]:
            web, worker = webs[number % 2], workers[number % 2]
            return [
                Fault("a web process", web.kill, web.start, play_goes_on=True, pages_go_on=True),
                Fault("a worker", worker.kill, worker.start, play_goes_on=True, pages_go_on=True),
                redis_fault,
                database_fault,
            ]

        yield Running(webs, faults, [*workers, beat])


SIZES = {"embedded": embedded, "scaled": scaled}


def _web(folder: Path, **urls: str) -> Site:
    web = Site(folder, **urls)
    # The limits count in Redis, so they are part of what must outlive it.
    web.environment["SPADEWORK_RATE_LIMITS"] = "on"
    return web


def _installed(name: str) -> str:
    return find_program(name) or sys.exit(f"faults: {name} is not installed")


@contextmanager
def redis_server(folder: Path) -> Iterator[tuple[str, Fault]]:
    port = free_port()
    url = f"redis://127.0.0.1:{port}/0"
    options = ("--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", folder)
    server = Program(folder / "redis.log", _installed("redis-server"), *options)

    def answers() -> bool:
        assert server.is_running, server.log.read_text()
        with suppress(redis.RedisError), redis.Redis.from_url(url) as client:
            return bool(client.ping())
        return False

    def start() -> None:
        server.start()
        wait_for(answers, seconds=PATIENCE, what="Redis to start")

    try:
        start()
        yield url, Fault("Redis", server.kill, start, pages_go_on=True)
    finally:
        server.kill()


@contextmanager
def _postgresql(folder: Path) -> Iterator[tuple[str, Fault]]:
    port = free_port()
    url = f"postgresql://spadework@127.0.0.1:{port}/postgres"
    with tempfile.TemporaryDirectory(prefix="spadework-postgresql-") as data:
        how: dict[str, Any] = {"cwd": data}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(data, nobody.pw_uid, nobody.pw_gid)
            how |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        new = ("-U", "spadework", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        initdb = [_installed("initdb"), "-D", data, *new]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **how)
        options = ("-D", data, "-h", "127.0.0.1", "-p", port, "-k", "")
        server = Program(folder / "postgresql.log", _installed("postgres"), *options, **how)

        def answers() -> bool:
            # It refuses to start until the last child of the killed server has gone.
            if not server.is_running:
                server.start()
            with suppress(psycopg.OperationalError), psycopg.connect(url, connect_timeout=5):
                return True
            return False

        def start() -> None:
            wait_for(answers, seconds=PATIENCE, what="PostgreSQL to start")

        try:
            start()
            yield url, Fault("PostgreSQL", server.kill, start)
        finally:
            # On this signal it also ends its children, and frees their shared memory.
            server.kill(signal.SIGQUIT)

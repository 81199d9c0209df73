"""Real Spadework processes for tests, each on its own data folder and a free port."""

import os
import re
import socket
import subprocess
import sys
import threading
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import httpx
import psycopg
import uvicorn

ROOT = Path(__file__).resolve().parent.parent
SPADEWORK = (sys.executable, str(ROOT / "manage.py"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, *, seconds=60, what="the condition"):
    """Poll until `condition()` is true, and return its value. The limit only stops a hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return value


def new_database(postgres_url):
    """The address of an empty database on that server."""
    name = f"site_{uuid.uuid4().hex}"
    with psycopg.connect(postgres_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    return f"{postgres_url.rpartition('/')[0]}/{name}"


def clean_environment(**extra):
    ours = ("DJANGO_", "SPADEWORK_", "DATABASE_URL", "REDIS_URL", "PYTHONPATH")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | extra


@contextmanager
def serving_in_process():
    """The whole site on a real uvicorn in a thread, for tests with a `transactional_db`."""
    from spades_site.asgi import application

    server = uvicorn.Server(uvicorn.Config(application, lifespan="off", log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        host = f"127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        wait_for(lambda: server.started)
        yield host
        server.should_exit = True
        thread.join()


class Site:
    """`spadework serve`, with any other processes that its size needs."""

    def __init__(self, folder, *, command=SPADEWORK, **environment):
        self.folder = Path(folder)
        self.command = command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = clean_environment(
            SPADEWORK_DATA=str(self.folder / "data"), SPADEWORK_RATE_LIMITS="off", **environment
        )
        self.log_path = self.folder / "site.log"
        self.server = None
        self.others = []

    def start(self, *arguments):
        self.server = self._spawn(*self.command, "serve", "--port", str(self.port), *arguments)
        wait_for(self._is_ready, seconds=120, what="the site to start")
        return self

    def start_beside(self, *command):
        self.others.append(self._spawn(*command))

    def kill(self):
        self.server.kill()
        self.server.wait()

    def stop(self):
        processes = [process for process in (self.server, *self.others) if process]
        for process in processes:
            process.terminate()
        for process in processes:
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()

    @property
    def log(self):
        return self.log_path.read_text()

    def printed_link(self, label):
        return re.search(rf"{label}.*?(http://\S+)", self.log)[1]

    def run(self, *arguments):
        return subprocess.run(
            [*self.command, *arguments],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def adduser(self, name, organizer_of=None):
        """Create a user and return their API token."""
        club = ["--organizer-of", organizer_of] if organizer_of else []
        done = self.run("adduser", name, *club, "--token")
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()[-1]

    def api(self, token=None):
        headers = {"Authorization": f"Token {token}"} if token else {}
        return httpx.Client(
            base_url=f"{self.url}/api/v1/", headers=headers, timeout=60, trust_env=False
        )

    def _spawn(self, *command):
        with self.log_path.open("a") as log:
            return subprocess.Popen(
                command, env=self.environment, cwd=self.folder, stdout=log, stderr=log
            )

    def _is_ready(self):
        assert self.server.poll() is None, self.log
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False).status_code == 200
        except httpx.TransportError:
            return False

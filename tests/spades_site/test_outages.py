"""What the site does while Redis or PostgreSQL is away, and when it comes back."""

import subprocess
import uuid

import kombu
import psycopg
import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler
from django.test import Client
from kombu.transport.redis import QoS

from scripts.faults.sites import redis_server
from spades_site import environment
from spades_site.celery import leave_unfinished_tasks_to_the_sweep
from tests.servers import SPADEWORK, clean_environment, free_port
from tournaments.players.accounts import create_account

PASSWORD = "a long enough password"


@pytest.mark.django_db
def test_without_redis_people_sign_in_and_guesses_are_still_limited(settings):
    nowhere = f"redis://127.0.0.1:{free_port()}"
    settings.CACHES = {"default": {"BACKEND": "spades_site.cache.Cache", "LOCATION": nowhere}}
    create_account(username="ada", password=PASSWORD)

    def signs_in(password):
        answer = Client().post("/account/sign-in/", {"login": "ada", "password": password})
        return answer.status_code == 302

    assert signs_in(PASSWORD)
    assert not any(signs_in(guess) for guess in [*"abcde", PASSWORD])
    assert Client().get("/healthz").json() == {"status": "Redis cannot be reached"}


def test_a_task_is_not_held_back_for_a_redis_that_is_down(tmp_path):
    nowhere = f"127.0.0.1:{free_port()}"
    urls = {"DATABASE_URL": f"postgresql://{nowhere}/d", "REDIS_URL": f"redis://{nowhere}"}
    script = (
        "import kombu.utils.functional as retrying; retrying.sleep = lambda _: exit('it waited')\n"
        "from spades_site.tasks import sweep; sweep.delay()"
    )
    done = subprocess.run(
        [*SPADEWORK, "shell", "--no-imports", "-c", script],
        env=clean_environment(SPADEWORK_DATA=str(tmp_path), **urls),
        capture_output=True,
        text=True,
    )
    assert "Connection refused" in done.stderr.splitlines()[-1]


@pytest.mark.django_db
def test_without_its_database_the_site_says_so(client, monkeypatch):
    def away(*args, **kwargs):
        raise OperationalError("the connection is closed")

    with monkeypatch.context() as patch:
        patch.setattr("django.db.backends.utils.CursorWrapper.execute", away)
        answer, page = client.get("/api/v1/tournaments/"), client.get("/t/winter/")
    assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
    assert (page.status_code, "cannot reach its database" in page.text) == (503, True)


@pytest.mark.services
def test_a_pool_full_of_dead_connections_serves_the_next_query(postgres_url, django_db_blocker):
    name = uuid.uuid4().hex
    database = environment.postgresql_database(f"{postgres_url}?application_name={name}")
    database["OPTIONS"]["pool"]["min_size"] = 8
    connection = ConnectionHandler({"default": {}, name: database})[name]
    end_them = "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity"
    with django_db_blocker.unblock(), connection.pool as pool:
        pool.wait(60)
        with psycopg.connect(postgres_url) as server:
            assert server.execute(f"{end_them} WHERE application_name = %s", [name]).rowcount == 8
        with connection.temporary_connection() as cursor:
            assert cursor.execute("SELECT 1").fetchone() == (1,)


@pytest.mark.services
@pytest.mark.usefixtures("redis_url")
def test_a_worker_that_holds_a_task_outlives_redis(tmp_path, settings, monkeypatch):
    monkeypatch.setattr(QoS, "restore_at_shutdown", True)
    with redis_server(tmp_path) as (settings.REDIS_URL, _):
        leave_unfinished_tasks_to_the_sweep()
        connection = kombu.Connection(settings.REDIS_URL)
        tasks = connection.SimpleQueue("tasks")
        tasks.put("a task")
        assert tasks.get(timeout=60).payload == "a task"
        # A worker has a second channel, for news of the others.
        news = connection.SimpleQueue("news", channel=connection.channel())
        with pytest.raises(news.Empty):
            news.get(timeout=0.1)
    # What Celery does before it connects again.
    connection.collect()
    connection.close()
    assert not connection.connected

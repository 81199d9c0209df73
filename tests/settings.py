"""Settings for tests that run in-process. Tests of the real server start it in a subprocess."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

_data = tempfile.mkdtemp(prefix="spadework-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
os.environ["SPADEWORK_DATA"] = _data
# The data folder is new for each run, and the kernel takes too long to compile every time.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parents[1] / ".numba_cache"))
os.environ.pop("DATABASE_URL", None)
os.environ.pop("REDIS_URL", None)

from spades_site import environment  # noqa: E402
from spades_site.settings import *  # noqa: E402, F403

if _postgres := os.environ.get("SPADEWORK_TEST_POSTGRES"):
    DATABASES = {"default": environment.postgresql_database(_postgres)}
    del DATABASES["default"]["OPTIONS"]["pool"]
else:
    # A file, so that threads share it as they do in the product.
    DATABASES = {"default": environment.sqlite_database(f"{_data}/unused.sqlite3")}
    DATABASES["default"]["TEST"] = {"NAME": f"{_data}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] = (
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
    )

CELERY_TASK_ALWAYS_EAGER = True
CELERY_TASK_EAGER_PROPAGATES = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

import os
from pathlib import Path

from django.conf import settings

# The tests' data folder is new for each run, and the kernel takes too long to compile every time.
if Path(os.environ["NUMBA_CACHE_DIR"]).is_relative_to(settings.DATA_FOLDER):
    os.environ["NUMBA_CACHE_DIR"] = str(Path(__file__).parents[3] / ".numba_cache")

import os

import pytest


def missing(what):
    """Skip for want of a program, except in CI, where a skip would hide a gap."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")

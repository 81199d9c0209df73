import pytest

from tests.clubs import Hangout


@pytest.fixture
def hangout(db):
    return Hangout()

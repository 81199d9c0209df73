from datetime import UTC, datetime

import pytest
import time_machine

from tests.match_day import Clock


@pytest.fixture
def clock(transactional_db):
    """Real commits, so that games are kept in memory and not folded anew for each move."""
    with time_machine.travel(datetime(2027, 1, 9, 20, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)

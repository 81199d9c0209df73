import pytest
import time_machine

from tests.circuit import Circuit, in_new_york
from tests.match_day import Clock


@pytest.fixture
def circuit(db):
    """At noon on Monday 1 March 2027."""
    with time_machine.travel(in_new_york(3, 1)) as traveller:
        yield Circuit(Clock(traveller))

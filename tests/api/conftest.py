import pytest

from tests.servers import serving_in_process


@pytest.fixture(scope="module")
def host():
    with serving_in_process() as address:
        yield address

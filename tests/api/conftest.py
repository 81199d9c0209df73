import socket
import threading

import pytest
import uvicorn

from tests.servers import wait_for


@pytest.fixture(scope="module")
def host():
    """The whole site on a real uvicorn in this process, for tests with a `transactional_db`."""
    from spades_site.asgi import application

    server = uvicorn.Server(uvicorn.Config(application, lifespan="off", log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        wait_for(lambda: server.started)
        yield address
        server.should_exit = True
        thread.join()

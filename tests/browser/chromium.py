"""Starting the machine's own Chromium."""

import os
import shutil

from tests.needs import missing

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Browsers trust 127.0.0.1 as they do HTTPS. By this name it is like a laptop on a hall's network.
HALL = ["--host-resolver-rules=MAP hall.test 127.0.0.1", "--no-proxy-server"]


def launch(playwright):
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None) or missing("Chromium on PATH")
    return playwright.chromium.launch(executable_path=program, args=QUIET + HALL)

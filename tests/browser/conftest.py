import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import launch

PATIENCE_MS = 30_000


# Not for the session: while Playwright runs, Django refuses database calls in this thread.
@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        launched = launch(playwright)
        yield launched
        launched.close()


@pytest.fixture
def new_page(browser):
    """Open a page with its own cookies. A script error or a blocked resource fails the test."""
    contexts, faults = [], []

    def note_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(width=1280, height=None, **options):
        viewport = {"width": width, "height": height or (800 if width > 600 else 780)}
        context = browser.new_context(viewport=viewport, **{"reduced_motion": "reduce", **options})
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_console)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []

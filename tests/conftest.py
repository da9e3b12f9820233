import shutil
import signal

import pytest

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_interrupts():
    """As in a terminal. A shell starts its background jobs with the signal ignored."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def registries():
    """Plugins load afresh, and what they declare is gone after the test."""
    from sayso.prompts.docstrings import EXAMPLES
    from sayso.runtime.plugins import import_plugin, load_plugins
    from sayso.skills.library import SKILLS, USERS
    from sayso.tools.registry import ADDED
    from sayso.world import predicates

    before = [(registry, dict(registry)) for registry in (ADDED, EXAMPLES, SKILLS, USERS, predicates.ADDED)]
    import_plugin.cache_clear()
    load_plugins.cache_clear()
    yield
    for registry, entries in before:
        registry.clear()
        registry.update(entries)


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium from PATH. It lasts for one module, since Playwright's event loop bars `asyncio.run`."""
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path, args=QUIET) as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A fresh tab. An uncaught error in the page's scripts fails the test."""
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.message))
        yield page
        assert not errors

"""Real servers on loopback, and a real browser where there is one."""

import os
import re
import shutil
from unittest import mock
from urllib.parse import urlsplit

import pytest
from pages import STOPPED, Server, lacking

import warroom
from warroom.odds.build import COMPILED
from warroom.web.site import compiling


@pytest.fixture(scope="session")
def lasting_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture(scope="module")
def server(lasting_server):
    """Each file's games are deleted after it, since a server keeps only so many."""
    yield lasting_server
    for game in lasting_server.ask("/api/play/options")[1]["games"]:
        assert lasting_server.ask(f"/api/play/games/{game['id']}", "DELETE")[0] == 200


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=300_000)  # the interpreted build thinks for a long time
    # The headless shell has no windows of its own to draw, and takes a quarter less time.
    first = os.environ.get("WARROOM_CHROMIUM", "chromium-headless-shell")
    names = [first, "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        lacking("browser tests need Chromium on PATH or in WARROOM_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def visit(browser):
    """Opens a page, and fails the test if it logs an error or asks another host for anything."""
    contexts, faults = [], []

    def hear(log):
        too_late = "ERR_CONNECTION" in log.text or "ERR_EMPTY" in log.text
        if log.type == "error" and not (too_late and urlsplit(log.location["url"]).port in STOPPED):
            faults.append(log.text)

    def open_page(url, size=(1280, 800), **options):
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(browser.new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.faults = faults
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", hear)
        local = re.compile(r"(blob:)?http://127\.0\.0\.1:")
        contexts[-1].on("request", lambda asked: local.match(asked.url) or faults.append(asked.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    """The static site, in a subfolder as on most hosts, and of the same build as the package."""
    pyodide = os.environ.get("WARROOM_PYODIDE")
    folder = tmp_path_factory.mktemp("host")
    with mock.patch.object(compiling, "can_compile", lambda: COMPILED):
        warroom.write_site(folder / "odds", pyodide_folder=pyodide)
    return folder

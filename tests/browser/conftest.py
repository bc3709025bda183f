import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.support.running import Running
from tests.support.screens import FAKE_CAMERA, QUIET

expect.set_options(timeout=20_000)


def installed_chromium(*preferred):
    names = (
        os.environ.get("ZONKCAM_CHROMIUM", ""),
        *preferred,
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="session")
def chromium(browser):
    """The whole browser's path, for what the headless shell lacks: tabs, and ids of cameras that last."""
    return installed_chromium() or browser.browser_type.executable_path


@pytest.fixture(scope="session")
def launch():
    with sync_playwright() as playwright:

        def start(*flags, path=None):
            try:
                # Without windows and toolbars to draw, a new context costs a third less.
                path = path or installed_chromium("chromium-headless-shell")
                return playwright.chromium.launch(executable_path=path, args=[*QUIET, *flags])
            except Error as error:
                reason = f"Install Chromium, or name it in ZONKCAM_CHROMIUM. {error.message[:200]}"
                return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)

        yield start


@pytest.fixture(scope="session")
def browser(launch):
    with launch(*FAKE_CAMERA) as browser:
        yield browser


@pytest.fixture
def server(tmp_path):
    """A server that has never been used. Starting one takes a second or two, so prefer `shared_server`."""
    with Running("serve", "--data", tmp_path, "--camera", "none") as running:
        yield running


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """For tests that look only at games of their own."""
    with Running("serve", "--data", tmp_path_factory.mktemp("data"), "--camera", "none") as running:
        yield running


@pytest.fixture
def table_after(shared_server, screen):
    """Starts a game unless it is given one, makes these moves, and opens its table view or another `part`."""

    def open_game(*moves, id=None, players=("Ann", "Bo"), part="", **options):
        id = id or shared_server.new_game(players=players)
        if moves:
            shared_server.act(id, *moves)
        return id, screen(f"{shared_server.url}/games/{id}{part}", **options)

    return open_game


@pytest.fixture
def screen(browser):
    """Opens pages. Each fails its test by a script error, a blocked resource or a request to another host."""
    faults = []

    def watch(page):
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        page.on("request", lambda request: "://127.0.0.1:" not in request.url and faults.append(request.url))

    with ExitStack() as contexts:

        def open_page(url, size=(1366, 768), script="", using=browser, **options):
            options = {
                "viewport": {"width": size[0], "height": size[1]},
                "reduced_motion": "reduce",
                **options,
            }
            page = contexts.enter_context(using.new_context(**options)).new_page()
            watch(page)
            page.add_init_script(script)
            page.goto(url)
            return page

        yield open_page
    assert not faults

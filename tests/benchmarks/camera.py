"""What a still table costs, and how soon a decided throw is on the page."""

import shutil
from itertools import chain
from statistics import mean, median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.benchmarks.reader import read_whole_frame
from tests.benchmarks.timing import cpu, timed
from tests.support.filmer import Filmer
from tests.support.playing import start
from tests.support.running import Running
from vision.images import Pyramid
from vision.reader.reader import shipped_reader
from web.live.demo import DEMO_FILM
from web.live.replay import Replay
from web.live.scorekeeper import Scorekeeper

WATCH_THE_PAGE = """() => {
  window.shown = {};
  document.addEventListener("updated", () => {
    const version = document.querySelector("#call").dataset.version;
    requestAnimationFrame(() => (shown[version] ??= Date.now()));
  });
}"""


def still_table():
    watching, reading = [], []
    for seed in range(5):
        film, keeper = Filmer(seed, size=(1280, 720)), Scorekeeper(shipped_reader(), Replay(start()))
        for frame in chain(film.wait(0.2), film.throw([1, 2, 4, 5, 6]), film.wait(2)):
            keeper.see(frame)
        for frame in film.wait(10):
            watching.append(cpu(keeper.see, frame))
        plane = shipped_reader().searcher.search(Pyramid(frame.picture)).plane
        reading.append(cpu(read_whole_frame, frame.picture, plane))
    print(f"  still table, 720p, 30 frames a second: {3 * mean(watching):.1f}% of a core")
    print(f"  baseline, reading every frame: {3 * mean(reading):.1f}%")


def throw_to_page():
    with (
        TemporaryDirectory() as data,
        Running("serve", "--data", data, "--camera", DEMO_FILM) as server,
        sync_playwright() as playwright,
    ):
        page, id = (
            playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(),
            server.new_game(),
        )
        page.goto(f"{server.url}/games/{id}")
        page.evaluate(WATCH_THE_PAGE)
        page.wait_for_timeout(60_000)
        shown, events = page.evaluate("shown"), server.call(f"/api/games/{id}/export")[1]["events"]
        delays = [shown[str(n)] - 1000 * event["at"] for n, event in enumerate(events, 1) if str(n) in shown]
        reload = median(timed(page.reload) for _ in range(5))
    print(
        f"  decided throw to Chromium's next frame ({len(delays)}): "
        f"median {median(delays):.0f} ms, worst {max(delays):.0f} ms"
    )
    print(f"  baseline, reloading the page: {reload:.0f} ms")


def run():
    still_table()
    throw_to_page()

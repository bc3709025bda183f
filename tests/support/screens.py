"""What happens to screens at a real table: menus, double taps, slow links, and links that are down."""

import re
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.fingers import tap
from tests.support.running import eventually

SMALL_PHONE, PHONE, LAPTOP, TV = (360, 640), (390, 844), (1366, 768), (1920, 1080)
# Chromium heeds only the last --disable-features, so this repeats those of Playwright's that matter here.
_UNUSED_FEATURES = [
    "AimEnabled", "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades",
    "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding",
    "PreconnectToSearch",
    # Even without a screen, each window loads its address bar's menus: a second of CPU for each context.
    "WebUIOmniboxAimPopup", "WebUIOmniboxPopup",
    "SpareRendererForSitePerProcess",  # a spare process serves one context, and each test has new ones
    "RenderDocument",  # which builds the frame and its compositor again for each page
]  # fmt: skip
QUIET = [
    "--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu",
    # Fewer processes, and so fewer messages between them.
    "--in-process-gpu", "--disable-software-rasterizer", "--disable-site-isolation-trials",
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
    f"--disable-features={','.join(_UNUSED_FEATURES)}",
]  # fmt: skip
FAKE_CAMERA = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
ACTIONS = re.compile(r"/act\?")
LISTENER = """
  window.said = [];
  speechSynthesis.speak = (utterance) => said.push(utterance.text);
  speechSynthesis.cancel = () => said.push("(hush)");
  localStorage.caller = "on";
"""
# Names each sound by the notes that are started.
EARS = """
  window.sounds = [];
  let notes = [];
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = async function (when) {
    start.call(this, when);
    const pitch = this.frequency.value;
    const { TUNES } = await (window.tunes ??= import("/static/table/tunes.js"));
    notes.push(pitch);
    const type = Object.keys(TUNES).find((each) => TUNES[each].map(({ hz }) => hz).join() === notes.join());
    if (type) sounds.push(type), (notes = []);
  };
"""
# An iPhone grants the wake lock, and speaks, only once the page has asked for that during a tap.
SAFARI = """
  const inTap = () => ["click", "touchend", "keydown"].includes(window.event?.type);
  let [mayLock, maySpeak] = [false, false];
  window.lock = null;
  navigator.wakeLock.request = async () => {
    if (!(mayLock ||= inTap())) throw new DOMException("Permission was denied", "NotAllowedError");
    const granted = new EventTarget();
    granted.release = () => ((lock = null), granted.dispatchEvent(new Event("release")));
    return (lock = granted);
  };
  window.said = [];
  window.SpeechSynthesisUtterance = function (text) { this.text = text; };
  speechSynthesis.getVoices = () => [{ localService: true, lang: "en-GB" }];
  speechSynthesis.speak = ({ text }) => (maySpeak ||= inTap()) && said.push(text);
  Object.defineProperty(speechSynthesis, "speaking", { get: () => maySpeak });
"""


def button(page, beginning):
    return page.get_by_role("button", name=re.compile(f"^{re.escape(beginning)}")).first


def from_menu(page, name, exact=True):
    tap(page, "Menu")
    tap(page.locator("#menu"), name, exact)


def enter(page, dice):
    for die in dice:
        tap(page, f"Enter a {die}")
    tap(page, "Throw")


def hears(page, words):
    page.wait_for_function("(words) => said.at(-1) === words", arg=words)


def intercept(page, pattern, handler):
    """Chromium can let the next request through after `route` has returned, so wait until one is caught."""
    page.route(pattern, handler)
    page.route("**/caught", lambda route: route.fulfill(status=204))
    eventually(lambda: page.evaluate("fetch('/caught').then((answer) => answer.status)") == 204)


def stop_the_clock(page):
    """From now on a second tap is a double tap, however slow the machine is."""
    page.clock.pause_at(datetime.now(UTC) + timedelta(seconds=5))


def middle_of(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def answered(page):
    """Every tap on this page has had its answer."""
    expect(page.locator("#waiting")).to_be_empty()


def delay(page, milliseconds):
    link = page.context.new_cdp_session(page)
    link.send("Network.enable")
    link.send(
        "Network.emulateNetworkConditions",
        {"offline": False, "latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1},
    )


@contextmanager
def unanswered(page):
    """Taps stay on their way until the block ends."""
    held, holding = [], True
    intercept(page, ACTIONS, lambda route: held.append(route) if holding else route.continue_())
    yield
    holding = False
    for route in held:
        route.continue_()


def lagging(page):
    """This screen hears of nothing but its own taps."""
    intercept(
        page, "**/games/*", lambda route: None if "x-after" in route.request.headers else route.continue_()
    )
    page.reload()
    return page


def scores(server, id):
    return [player["score"] for player in server.state(id)["players"]]

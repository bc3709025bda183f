"""A browser as the camera when things go wrong: hidden, interrupted, or on a slow link."""

import pytest
from playwright.sync_api import expect

from tests.support.fingers import photograph, sees, tap
from tests.support.running import Running, eventually
from tests.support.screens import FAKE_CAMERA, LAPTOP, PHONE, SAFARI, delay
from tests.support.undriven import Undriven

WARNING = "The camera is too slow, so throws may be misread."
# Notes each picture that is sent, and the quality that it was made at.
SPY = """
  window.sent = [];
  const encode = HTMLCanvasElement.prototype.toDataURL;
  HTMLCanvasElement.prototype.toDataURL = function (type, quality) {
    sent.push({ quality, width: this.width, time: document.querySelector("video").currentTime });
    return encode.call(this, type, quality);
  };
"""


@pytest.fixture
def server(tmp_path):
    with Running("serve", "--data", tmp_path / "data", "--camera", "browser") as running:
        yield running


@pytest.fixture
def filming(server, screen):
    def start(script=""):
        phone = screen(f"{server.url}/phone", PHONE, SPY + script)
        tap(phone, "Start the camera")
        sees(phone, "Filming", "#filming")
        return phone

    return start


def test_a_hidden_page_films_on_without_its_own_timers(server, chromium, tmp_path):
    """A browser slows them to one a second. Here they stop altogether, so that nothing has to be timed."""
    with Undriven(chromium, tmp_path / "profile", *FAKE_CAMERA) as tab:
        tab.open(f"{server.url}/phone")
        eventually(lambda: tab.evaluate("!document.querySelector('#film').hidden"))
        tab.evaluate(SPY + "document.querySelector('#film').click()")
        eventually(lambda: tab.evaluate("sent.length"))
        tab.hide()
        eventually(lambda: tab.evaluate("document.hidden"))
        tab.evaluate("setTimeout = setInterval = () => {}; sent.length = 0")
        eventually(lambda: tab.evaluate("new Set(sent.map(({ time }) => time)).size") >= 20)


@pytest.mark.parametrize(
    ("interruption", "its_end"),
    [
        ("video.play = () => Promise.reject(); video.pause()", "delete video.play"),
        ("Object.defineProperty(track, 'muted', { value: true, configurable: true })", "delete track.muted"),
        (
            "Object.defineProperty(video, 'currentTime', { value: 1, configurable: true })",
            "delete video.currentTime",
        ),
    ],
    ids=["paused", "muted", "frozen"],
)
def test_a_picture_that_has_stopped_is_not_sent_and_filming_resumes(
    server, screen, filming, interruption, its_end
):
    table, phone = screen(f"{server.url}/games/{server.new_game()}"), filming()
    sees(table, "Waiting for 5 dice", "#camera-state")
    phone.evaluate(
        "window.video = document.querySelector('video'); window.track = video.srcObject.getTracks()[0]"
    )
    phone.evaluate(f"() => {{ {interruption} }}")
    sees(phone, "The picture has stopped", "#filming")
    sees(table, "Camera disconnected", "#camera-state")
    phone.evaluate(its_end)
    sees(phone, "Filming", "#filming")
    sees(table, "Waiting for 5 dice", "#camera-state")


def test_a_slow_link_lowers_the_quality_and_every_screen_warns(server, screen, filming):
    id = server.new_game()
    table, phone = screen(f"{server.url}/games/{id}", LAPTOP), filming()
    delay(phone, 400)
    phone.wait_for_function("() => sent.at(-1).quality === 0.3")
    assert phone.evaluate("new Set(sent.map(({ width }) => width)).size") == 1
    sees(phone, "Filming too slowly.", "#filming")
    sees(phone, WARNING, "header")
    sees(table, WARNING, "header")
    for size in (PHONE, LAPTOP):
        table.set_viewport_size({"width": size[0], "height": size[1]})
        photograph(table, f"too-slow-{size[0]}")
        assert table.evaluate("document.documentElement.scrollWidth") <= size[0]
    # From here on the link takes no time at all, however busy the machine is.
    phone.evaluate("""() => {
      let now = performance.now();
      performance.now = () => now;
      window.fetch = async () => ((now += 40), new Response(null, { status: 204 }));
    }""")
    phone.wait_for_function("() => sent.at(-1).quality === 0.8", timeout=60_000)
    expect(table.locator("header")).not_to_contain_text(WARNING)


def test_a_lens_is_chosen_remembered_and_done_without_when_it_has_gone(server, launch, screen, chromium):
    def lens():
        sees(phone, "Filming", "#filming")
        return phone.evaluate("document.querySelector('video').srcObject?.getTracks()[0].label")

    with launch(FAKE_CAMERA[0], f"{FAKE_CAMERA[1]}=device-count=3", path=chromium) as mobile:
        phone = screen(f"{server.url}/phone", PHONE, using=mobile, permissions=["camera"])
        tap(phone, "Start the camera")
        assert lens() == "fake_device_0"
        with phone.expect_request("**/camera/frame?*view=2"):
            phone.get_by_label("Lens").select_option(label="fake_device_2")
        assert lens() == "fake_device_2"
        photograph(phone, "phone-lenses")
        phone.reload()
        tap(phone, "Start the camera")
        assert lens() == "fake_device_2"
        tap(phone, "Stop the camera")
        phone.evaluate("localStorage.lens = 'gone'")
        tap(phone, "Start the camera")
        assert lens() == "fake_device_0"
        phone.context.close()


@pytest.mark.parametrize(
    ("error", "told"),
    [
        ("NotReadableError", "Another app or page is using the camera"),
        ("AbortError", "Another app or page is using the camera"),
        ("NotAllowedError", "not allowed"),
        ("NotFoundError", "no camera to offer"),
    ],
)
def test_a_camera_that_will_not_start_says_why(shared_server, screen, error, told):
    refuse = f"navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', '{error}'));"
    phone = screen(f"{shared_server.url}/phone", PHONE, refuse)
    tap(phone, "Start the camera")
    sees(phone, told, "#filming")


def test_starting_while_zonkcam_is_gone_says_so(server, screen):
    phone = screen(f"{server.url}/phone", PHONE)
    server.stop()
    tap(phone, "Start the camera")
    sees(phone, "Start the camera again.", "#filming")


def test_the_wake_lock_is_asked_for_within_the_tap_and_its_loss_is_told(filming):
    phone = filming(SAFARI)
    sees(phone, "The screen will stay on.", "#filming")
    phone.evaluate("lock.release()")
    sees(phone, "Keep the screen from locking.", "#filming")


def test_a_camera_says_why_it_is_refused_and_can_be_started_again_if_it_is_taken_away(filming):
    phone = filming()
    phone.route(
        "**/camera/frame?*", lambda route: route.fulfill(status=422, json={"error": "Another phone."})
    )
    sees(phone, "Another phone.", "#filming")
    phone.unroute_all(behavior="ignoreErrors")
    phone.evaluate("document.querySelector('video').srcObject.getTracks()[0].stop()")
    sees(phone, "The camera was taken away.", "#filming")
    tap(phone, "Start the camera")
    sees(phone, "Filming", "#filming")

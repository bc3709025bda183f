"""Plays a game on a laptop and a phone in Firefox or WebKit, and saves screenshots to look at.

    python -m tests.other_browsers firefox [BINARY]
    xvfb-run -s "-screen 0 1920x1200x24" python -m tests.other_browsers webkit

It needs `pip install selenium`, and geckodriver or WebKitWebDriver on the path.
"""

import shutil
import sys
import tempfile
import time
from contextlib import suppress

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from tests.support.running import ROOT, Running, eventually
from tests.support.samples import SAMPLES

PHONE, LAPTOP = (390, 844), (1366, 768)  # no window is quite as narrow as that
ANIMATION_SECONDS = 0.6
FILMING_SECONDS = 10
COUNT_FRAMES = """
  const send = fetch;
  window.sent = { visible: 0, hidden: 0 };
  window.fetch = (url, options) => {
    if (url.includes("/frame")) window.sent[document.visibilityState]++;
    return send(url, options);
  };
"""
PICTURES_LOADED = "return [...document.images].every((image) => image.naturalWidth)"
PAINTED = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
NOTE_ERRORS = """
  for (const kind of ["error", "unhandledrejection"]) {
    addEventListener(kind, (event) => (sessionStorage.errors = event.message ?? event.reason));
  }
"""


def installed(program):
    """Named outright, since Selenium would otherwise download one."""
    return shutil.which(program) or sys.exit(f"{program} is not on the path.")


def firefox(binary=None):
    options = webdriver.FirefoxOptions()
    options.binary_location = binary or shutil.which("firefox-esr") or installed("firefox")
    options.add_argument("-headless")
    options.set_preference("media.navigator.streams.fake", True)
    options.set_preference("media.navigator.permission.disabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver")))


def webkit():
    return webdriver.WebKitGTK(
        webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(installed("WebKitWebDriver"))
    )


class Screen:
    def __init__(self, driver, name, size):
        self.driver = driver
        self.name = f"{driver.name}-{driver.capabilities['browserVersion']}-{name}"
        driver.set_window_size(*size)

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_script(NOTE_ERRORS)

    def _until(self, attempt):
        """Pages redraw, and drop taps on a button that has only just changed."""

        def attempted():
            with suppress(WebDriverException):
                return attempt()

        try:
            return eventually(attempted)
        except AssertionError:
            self.photograph("failure")
            raise

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def tap(self, name):
        named = f"starts-with(normalize-space(), '{name}') or starts-with(@aria-label, '{name}')"

        def tapped():
            controls = self.driver.find_elements(
                By.XPATH, f"//*[self::button or self::a or self::summary][{named}]"
            )
            for control in controls:
                if (
                    control.is_displayed()
                    and control.is_enabled()
                    and not control.get_attribute("aria-disabled")
                ):
                    self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
                    control.click()
                    return True
            return False

        self._until(tapped)

    def sees(self, text, where="main"):
        self._until(lambda: text in self.find(where).get_property("textContent"))
        self._until(lambda: self.driver.execute_script(PICTURES_LOADED))
        assert not (error := self.driver.execute_script("return sessionStorage.errors")), error

    def photograph(self, what):
        time.sleep(ANIMATION_SECONDS)
        self.driver.execute_async_script(PAINTED)
        (ROOT / "screenshots").mkdir(exist_ok=True)
        self.driver.save_screenshot(str(ROOT / "screenshots" / f"{self.name}-{what}.png"))


def play(url, laptop, phone):
    def both_see(text, where="#last", photograph=""):
        for screen in (laptop, phone):
            screen.sees(text, where)
            if photograph:
                screen.photograph(photograph)

    phone.open(f"{url}/table")
    laptop.open(url)
    laptop.photograph("home")
    laptop.find("[name=rules][value=farkle]").click()
    for seat, name in zip(laptop.driver.find_elements(By.NAME, "player"), ["Ann", "Bo"], strict=False):
        seat.send_keys(name)
    laptop.tap("Start the game")
    both_see("Ann", "#up")
    for screen in (laptop, phone):
        screen.driver.execute_script(NOTE_ERRORS)

    for die in "111234":
        phone.tap(f"Enter a {die}")
    phone.photograph("entering")
    phone.tap("Throw")
    both_see("Ann threw 1-1-1-2-3-4")
    phone.tap("Change die 4")
    phone.photograph("correcting")
    phone.tap("Make it a 1")
    both_see("corrected to 1-1-1-1-3-4")
    phone.tap("Hold die 1")
    both_see("held")
    laptop.find("#dice").send_keys("55534", Keys.ENTER)
    both_see("threw 3-4-5-5-5", photograph="thrown")
    phone.tap("Bank")
    both_see("Ann banked")
    laptop.tap("Undo: Ann banked")
    both_see("Ann", "#up")
    laptop.tap("Bank")
    both_see("Bo", "#up")

    laptop.tap("Menu")
    laptop.photograph("menu")
    laptop.find("[name=photo]").send_keys(str(SAMPLES / "01-white.jpg"))
    both_see("I see 5 of 6", "#throw", photograph="question")
    phone.tap("The missing die is a 1")
    both_see("Bo threw")
    phone.tap("Undo: Bo threw")
    phone.tap("Not a throw")

    phone.tap("Total")
    phone.find("#points").send_keys("10000")
    phone.photograph("total")
    phone.tap("Bank it")
    both_see("to beat", "#scores")
    laptop.tap("Farkle")
    both_see("Bo wins!", "#up", photograph="won")
    phone.tap("Score sheet")
    phone.sees("10,000", "#grid")
    phone.photograph("sheet")


def film_while_hidden(url, laptop):
    """Only Firefox has a fake camera."""
    laptop.open(f"{url}/phone")
    laptop.tap("Start the camera")
    laptop.sees("Filming", "#filming")
    laptop.driver.execute_script(COUNT_FRAMES)
    filming = laptop.driver.current_window_handle
    time.sleep(FILMING_SECONDS)
    laptop.driver.switch_to.new_window("tab")
    time.sleep(FILMING_SECONDS)
    laptop.driver.switch_to.window(filming)
    sent = laptop.driver.execute_script("return window.sent")
    print(f"Frames in about {FILMING_SECONDS} s: {sent['visible']} in front, {sent['hidden']} hidden.")
    assert sent["hidden"]


def main(engine, *binary):
    start = {"firefox": firefox, "webkit": webkit}[engine]
    with (
        tempfile.TemporaryDirectory() as data,
        Running("serve", "--data", data, "--camera", "browser") as server,
        start(*binary) as first,
        start(*binary) as second,
    ):
        laptop = Screen(first, "laptop", LAPTOP)
        play(server.url, laptop, Screen(second, "phone", PHONE))
        print(f"A game was played in {first.name} {first.capabilities['browserVersion']}.")
        if engine == "firefox":
            film_while_hidden(server.url, laptop)


if __name__ == "__main__":
    main(*sys.argv[1:])

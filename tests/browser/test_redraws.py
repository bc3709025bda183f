"""What a redraw does to the buttons under a finger, and which of two answers it draws."""

import pytest

from tests.support.fingers import sees

# Whether the button takes no tap after the redraw, and whether a tap on it gets a notice.
GUARDED = """async ([before, after, byThisScreen]) => {
  const { guardRedraw, warnIfJustChanged } = await import("/static/shared/tap_guard.js");
  const part = document.body.appendChild(document.createElement("div"));
  part.innerHTML = `<div data-live><form method="post"><input type="hidden" name="about" value="Ann">
    <input type="hidden" name="version" value="1">
    <button>Zonk</button></form></div>`;
  const [form, button] = ["form", "button"].map((tag) => part.querySelector(tag));
  const changes = {
    nothing: () => {},
    version: () => (form.version.value = "2"),
    meaning: () => (form.about.value = "Bo"),
    nudged: () => (button.style.translate = "5px"),
    moved: () => (button.style.translate = "50px"),
    hidden: () => (button.hidden = !button.hidden),
    disabled: () => (button.disabled = !button.disabled),
    die: () => (button.ariaPressed = "false"),
    typed: () => form.append(Object.assign(document.createElement("input"), { id: "typed" })),
  };
  const make = (names) => names.split(" ").forEach((name) => changes[name]());
  make(before);
  guardRedraw(() => make(after), byThisScreen);
  return [Boolean(button.ariaDisabled), warnIfJustChanged(button)];
}"""
# Gives the page a copy of itself that was drawn at another change count, and returns what it then says.
DRAWN = """async ([run, step, words]) => {
  const { parsePage, show } = await import(new URL("live.js", document.querySelector("script").src));
  const page = parsePage(document.documentElement.outerHTML);
  const [ownRun, count] = page.body.dataset.changeCount.split(".");
  page.body.dataset.changeCount = `${run || ownRun}.${Number(count) + step}`;
  page.querySelector("#up").textContent = words;
  show(page);
  return document.querySelector("#up").textContent === words;
}"""
TAKES_TAPS, WAITS, WARNS = [False, False], [True, False], [True, True]


@pytest.fixture(scope="module")
def page(browser, shared_server):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{shared_server.url}/nights")
        yield page


@pytest.mark.parametrize(
    ("before", "after", "by_this_screen", "then"),
    [
        ("nothing", "version nudged", False, TAKES_TAPS),
        ("nothing", "meaning", False, WARNS),
        ("nothing", "moved", False, WARNS),
        ("hidden", "hidden", False, WARNS),  # it has just appeared under the finger
        ("disabled", "disabled meaning", False, TAKES_TAPS),  # nobody was about to tap it
        ("typed", "meaning", False, TAKES_TAPS),  # a draft keeps its own subject
        ("nothing", "meaning moved", True, TAKES_TAPS),  # one expects one's own move
        ("die", "meaning", True, WAITS),  # the tap on another die of the triple took it along
        ("die", "moved", True, TAKES_TAPS),
    ],
)
def test_a_button_takes_no_tap_that_was_meant_for_what_it_was(page, before, after, by_this_screen, then):
    assert page.evaluate(GUARDED, [before, after, by_this_screen]) == then


def test_an_answer_that_was_overtaken_is_not_drawn_unless_the_server_has_restarted(table_after):
    _, page = table_after()
    sees(page, "Ann", "#up")
    answers = [["", 2, "newer"], ["", 1, "overtaken"], ["restarted", -1, "another run"]]
    assert [page.evaluate(DRAWN, answer) for answer in answers] == [True, False, True]

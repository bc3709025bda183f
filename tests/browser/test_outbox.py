"""The outbox's state machine by itself. Chromium only runs it: there is no page, network or clock."""

import random
from collections import Counter

import pytest

RUN = """async (events) => {
  const { EMPTY, step } = await import("/static/outbox/machine.js");
  function frozen(value) {
    if (value instanceof Object) Object.values(Object.freeze(value)).forEach(frozen);
    return value;
  }
  let [state, effects] = [EMPTY, []];
  return events.map((event) => {
    [state, effects] = step(frozen(state), frozen({ at: 0, ...event }));
    return { ...state, effects };
  });
}"""


@pytest.fixture(scope="module")
def run(browser, shared_server):
    """Gives the state after each event, with its effects."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{shared_server.url}/nowhere")
        yield lambda *events: page.evaluate(RUN, [{"type": e} if isinstance(e, str) else e for e in events])


def tapped(name, lane="moves", at=0, **more):
    return {"type": "tapped", "tap": {"id": name, "name": name, "lane": lane, "at": at, "fields": [], **more}}


def sent(states):
    return [
        effect["tap"]["id"] for state in states for effect in state["effects"] if effect["type"] == "send"
    ]


def refused(state):
    return [name for refusal in state["refusals"] for name in refusal["names"]]


ASKED = {"type": "asked", "question": {"question": "Sure?"}}


def test_taps_go_one_at_a_time_in_their_order(run):
    states = run(tapped("a"), tapped("b"), tapped("c"), "counted", "counted", "counted")
    assert [sent([state]) for state in states] == [["a"], [], [], ["b"], ["c"], []]
    assert (states[-1]["phase"], states[-1]["queue"]) == ("idle", [])


def test_an_unanswered_tap_is_sent_again_and_none_overtakes_it(run):
    states = run(tapped("a"), "unanswered", tapped("b"), "due", "due", "unanswered", "due", "counted")
    assert sent(states) == ["a", "a", "a", "b"]
    assert [state["tries"] for state in states] == [0, 1, 1, 1, 1, 2, 2, 0]
    assert states[1]["effects"] == [{"type": "wait"}]


@pytest.mark.parametrize(
    ("lanes", "dropped"),
    [
        (["moves", "moves", "hits-0", None], "ab"),
        (["hits-0", "moves", "hits-0", "hits-1"], "ac"),
        (["hits-0", "moves", "every", "moves"], "acd"),
        ([None, "moves", None, "every"], "a"),
    ],
)
def test_a_refusal_names_the_tap_and_those_that_rest_on_it_and_no_other(run, lanes, dropped):
    *_, state = run(*map(tapped, "abcd", lanes), {"type": "refused", "reason": "No."})
    assert (refused(state), state["refusals"][0]["reason"]) == (list(dropped), "No.")
    assert [tap["id"] for tap in state["queue"]] == [name for name in "abcd" if name not in dropped]
    assert [effect["tap"]["id"] for effect in state["effects"] if effect["type"] == "restoreTyped"] == ["a"]


def test_a_throw_that_another_screen_entered_is_neither_called_lost_nor_given_back(run):
    *_, state = run(tapped("a"), tapped("b"), {"type": "refused", "alreadyCounted": True})
    assert (refused(state), state["effects"]) == (["b"], [])


@pytest.mark.parametrize(
    ("events", "after_the_next_tap"),
    [
        ([{"type": "refused", "at": 100}], []),
        ([{"type": "refused", "at": 5000}], ["a"]),
        (["unanswered", "due", {"type": "refused", "at": 100}], ["a"]),
    ],
)
def test_a_late_refusal_stays_until_it_is_dismissed(run, events, after_the_next_tap):
    *_, next_tap, dismissed = run(
        tapped("a"), *events, tapped("b", at=60_000), {"type": "dismissed", "id": "a"}
    )
    assert (refused(next_tap), refused(dismissed)) == (after_the_next_tap, [])


def test_a_tap_does_not_wipe_a_refusal_that_nobody_can_have_read(run):
    assert refused(run(tapped("a"), "refused", tapped("b", at=300))[-1]) == ["a"]


def test_a_question_holds_everything_until_it_is_answered(run):
    asking = [tapped("a"), ASKED, tapped("b"), "due", "counted"]
    assert sent(run(*asking)) == ["a"]
    insisted, withdrawn = run(*asking, "insisted")[-1], run(*asking, "withdrawn")[-1]
    assert (insisted["effects"][0]["tap"]["fields"], insisted["question"]) == ([["sure", "on"]], None)
    assert (refused(withdrawn), withdrawn["phase"]) == (["a", "b"], "idle")


def test_a_tap_that_was_withdrawn_after_long_thought_needs_no_dismissing(run):
    *_, state = run(tapped("a"), ASKED, {"type": "withdrawn", "at": 60_000})
    assert [refusal["stays"] for refusal in state["refusals"]] == [False]


def test_a_refused_undo_takes_later_moves_along_but_no_switch(run):
    *_, state = run(tapped("a", "every"), tapped("b", None), tapped("c"), "refused")
    assert (refused(state), sent([state])) == (["a", "c"], ["b"])


def test_a_switch_that_is_tapped_again_while_it_waits_is_sent_once(run):
    pause = {"lane": None, "repeats": "pause"}
    assert sent(run(tapped("a", **pause), tapped("b", **pause), "counted", tapped("c", **pause))) == [
        "a",
        "c",
    ]


def test_taps_that_an_earlier_page_left_go_first(run):
    restored = {"type": "restored", "queue": [tapped("a")["tap"]], "refusals": []}
    assert sent(run(restored, tapped("b"), "counted")) == ["a", "b"]


@pytest.mark.parametrize("seed", range(5))
def test_whatever_happens_each_tap_is_waiting_or_counted_or_refused(run, seed):
    chance, others = (
        random.Random(seed),
        ["counted", "counted", "refused", "unanswered", "due", "insisted", "withdrawn", ASKED],
    )
    events = [
        tapped(str(number), chance.choice(["moves", "hits-0", "every", None]))
        if chance.random() < 0.3
        else chance.choice(others)
        for number in range(200)
    ]
    states = run(*events)
    counted = [
        before["queue"][0]["id"]
        for before, event in zip(states, events[1:], strict=False)
        if event == "counted" and before["phase"] == "sending"
    ]
    made = [event["tap"]["id"] for event in events if isinstance(event, dict) and "tap" in event]
    assert Counter(counted + refused(states[-1]) + [tap["id"] for tap in states[-1]["queue"]]) == Counter(
        made
    )
    assert counted == sorted(counted, key=int)
    assert all((state["phase"] == "idle") == (not state["queue"]) for state in states)
    assert {state["phase"] for state in states} == {"idle", "sending", "retrying", "asking"}

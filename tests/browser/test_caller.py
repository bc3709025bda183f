"""What the spoken caller says, and in which voice. The device's voices are stand-ins."""

import json

import pytest

from tests.support.fingers import sees
from tests.support.running import eventually
from tests.support.screens import (
    LISTENER,
    from_menu,
    hears,
)

VOICES = """
  window.SpeechSynthesisUtterance = function (text) { this.text = text; };
  speechSynthesis.getVoices = () => %s;
  speechSynthesis.speak = ({ text, voice, lang }) => text && (window.said = [voice?.name ?? null, lang]);
"""


def voice(name, lang, default=False, local=True):
    return {"name": name, "lang": lang, "default": default, "localService": local}


ALBERT, DANIEL = voice("Albert", "en-US"), voice("Daniel", "en-GB")


@pytest.mark.parametrize(
    ("voices", "said"),
    [
        ([ALBERT, voice("Karen", "en-AU", default=True), DANIEL], ["Karen", "en-AU"]),
        ([ALBERT | {"default": True}, DANIEL | {"default": True}], [None, "en-GB"]),  # Safari picks its own
        ([voice("Anna", "de-DE", default=True), ALBERT], [None, "en-GB"]),
        ([voice("Cloud", "en-GB", default=True, local=False), ALBERT, DANIEL], ["Daniel", "en-GB"]),
    ],
)
def test_the_device_s_own_voice_calls_unless_it_is_remote_or_speaks_no_english(
    shared_server, screen, voices, said
):
    address = f"{shared_server.url}/games/{shared_server.new_game()}"
    page = screen(address, script=VOICES % json.dumps(voices), locale="en-GB")
    from_menu(page, "Call the scores aloud")
    assert page.evaluate("said") == said


def test_the_caller_never_calls_a_corrected_total(shared_server, screen):
    id = shared_server.new_game()
    page = screen(f"{shared_server.url}/games/{id}", script=LISTENER + "localStorage.clear()")
    from_menu(page, "Call the scores aloud")
    shared_server.act(id, "11123", "bank")
    eventually(lambda: "Ann has 1,000. 1 hit for Ann. Bo to throw." in page.evaluate("said"))
    shared_server.act(id, {"type": "correct_turn", "turn": 0, "points": 650})
    eventually(lambda: page.evaluate("said")[-2:] == ["(hush)", "Changed. Ann has 650. Bo to throw."])
    page.keyboard.press("Escape")
    from_menu(page, "Call the scores aloud")
    page.evaluate("said.length = 0")
    shared_server.act(id, "11234")
    sees(page, "Bo threw", "#last")
    assert set(page.evaluate("said")) <= {"(hush)"}


def test_the_caller_calls_losses_hits_and_the_winners_score(shared_server, table_after):
    id, page = table_after("11234", script=LISTENER)
    for moves, words in [
        (["346"], "ZONK! Ann loses 200. Ann has 0. Bo to throw."),
        (["11112"], "1, 1, 1, 1, 2. 2,500 at stake."),
        (["bank"], "Bo has 2,500. 2 hits for Bo. Ann to throw."),
        (["11111"], "Ann wins with 10,000! 10 hits for Ann."),
        ([{"type": "give_hit", "player": 1}], "Bo was given one hit."),
    ]:
        shared_server.act(id, *moves)
        hears(page, words)


def test_the_roll_off_names_whoever_throws_and_explains_a_tie(shared_server, table_after):
    _, page = table_after(id=shared_server.roll_off(["Ann", "Bo", "Cy"]), script=LISTENER)
    page.keyboard.type("6\n")
    hears(page, "Bo to throw.")
    sees(page, "Bo", "#up")
    sees(page, "Bo", "#scores [aria-current]")
    page.keyboard.type("2\n6\n")
    hears(page, "Ann and Cy tied for the highest, and throw again. Ann to throw.")
    sees(page, "Ann and Cy tied for the highest, and throw again.", "#throw")
    page.keyboard.type("1\n4\n")
    hears(page, "Cy starts. Bo keeps score. It takes 350 in one turn to get on the board. Cy to throw.")

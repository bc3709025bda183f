"""Which voice calls the scores. The device's voices are stand-ins."""

import json

import pytest

from tests.support.screens import from_menu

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

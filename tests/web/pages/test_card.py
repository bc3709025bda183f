"""Result cards."""

import html
import re

import pytest

from tests.support.pages import main_words, played, total

pytestmark = pytest.mark.in_memory


def test_a_games_card_as_text(client, clock):
    id = client.new_game(players=["Ann", "</textarea>", "Cy"])
    assert "No result yet" in main_words(client, f"/games/{id}/card")
    client.act(id, "11234", "346", total(900), "22346", total(1200), "end_game")
    text = re.search(r"<textarea[^>]*>(.*?)</textarea>", client.get(f"/games/{id}/card").text, re.S)[1]
    assert html.unescape(text).splitlines() == [
        "Zonk, Saturday 14 June 2025", "Winner: Ann, 1,200 in 2 rounds", "",
        "1. Ann: 1,200", "2. </textarea>: 900", "3. Cy: 0", "",
        "Best turn: 1,200, Ann", "Largest zonk: 200, Ann",
    ]  # fmt: skip


def test_a_game_played_alone_has_no_winner_on_its_card(client):
    assert "Solo game: Ann, 900 in 1 round" in main_words(client, f"/games/{played(client, Ann=900)}/card")

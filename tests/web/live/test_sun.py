"""Cosmic Wimpout's Sun, which is read from the colours of the dice."""

from itertools import chain

import pytest

from tests.support.filmer import Filmer
from vision.images import as_jpeg


def photographed(client, id, values, kind="white"):
    film = Filmer(11, fps=8, kind=kind, steady=True)
    *_, last = chain(film.throw(values), film.wait(0.2))
    return client.post(f"/api/games/{id}/photo", data=as_jpeg(last.picture, quality=90)).json["state"]


@pytest.mark.parametrize("kind", ["white", "black", "coloured"])
@pytest.mark.parametrize(
    ("values", "read"), [([6, 6, -3, 2, 3], [0, 2, 3, 6, 6]), ([5, 6, 3, -2, 3], [2, 3, 3, 5, 6])]
)
def test_the_sun_is_the_3_of_the_odd_die(client, kind, values, read):
    assert photographed(client, client.new_game("wimpout"), values, kind)["turn"]["roll"] == read


@pytest.mark.parametrize(("die", "read"), [(-3, [0, 5]), (3, [3, 5])])
def test_a_throw_of_a_few_dice_goes_by_the_colours_of_the_last_throw_of_all(client, die, read):
    id = client.new_game("wimpout")
    photographed(client, id, [4, 4, 4, -2, 6])
    assert photographed(client, id, [die, 5])["turn"]["roll"] == read


def test_dice_of_one_colour_raise_a_question(client):
    id = client.new_game("wimpout")
    assert photographed(client, id, [6, 6, 3, 2, 4])["question"]["text"].startswith("Is a 3 the Sun?")
    state = client.act(id, {"type": "answer", "choice": "throw", "dice": [6, 6, 0, 2, 4]})
    assert state["turn"]["roll"] == [0, 2, 4, 6, 6]

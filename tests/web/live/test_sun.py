"""Cosmic Wimpout's Sun, which is read from the colours of the dice."""

from itertools import chain

import pytest

from scorer import WIMPOUT
from scorer.variants.sun import SUN
from tests.support.filmer import Filmer
from tests.support.playing import start
from vision.images import as_jpeg
from vision.reader.reading import Die, Reading
from vision.throws.reports import SeenThrow
from web.live.sightings import sighting_of

pytestmark = pytest.mark.in_memory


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


WHITE, BLACK = (235, 128, 128), (30, 128, 128)


def pips(value, colour=WHITE, **more):
    return Die(value, 0, 0, 30, 1, **{"pips": ((0, 0),) * value, "colour": colour} | more)


OTHERS = pips(2), pips(4), pips(6)


@pytest.mark.parametrize(
    ("three", "fifth", "may_be"),
    [
        (pips(3, BLACK), pips(5), [SUN]),
        (
            pips(3, BLACK, crop=b"a face"),
            pips(5),
            [SUN],
        ),  # it has pips, so it is no emblem
        (pips(3, BLACK), pips(5, None), [SUN]),  # one die's colour was not seen
        (pips(3), pips(5, BLACK), [3]),
        (pips(3), pips(5), [3, SUN]),  # no die stands out
        (pips(3, None), pips(5, BLACK), [3, SUN]),
        (pips(3, BLACK, pips=()), pips(5), [SUN]),  # nor is one without a crop
        (pips(3, pips=(), crop=b"a face"), pips(5), [3]),  # the game's own cubes have their own Sun
        (pips(3), pips(SUN), [3]),  # and there is only one
    ],
)
def test_what_a_3_may_be(three, fifth, may_be):
    seen = SeenThrow(0, Reading.of([three, *OTHERS, fifth]))
    stored = sighting_of(seen, start(WIMPOUT).position, 0, None, None).dice[0]
    assert [value for value, _ in stored.chances] == may_be


def test_the_colours_are_not_taken_from_a_throw_of_some_of_the_dice():
    seen = SeenThrow(0, Reading.of([pips(3, BLACK), *OTHERS]))
    assert sighting_of(seen, start(WIMPOUT).position, 0, None, None).colours == ()

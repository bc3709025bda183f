"""Faces that are taught at the table."""

import io

import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from scorer import WIMPOUT, ZONK, Malformed
from scorer.errors import Stale
from scorer.game.evidence import SeenDie, Sighting
from scorer.play.actions import parse_action
from scorer.referee.asking import first_question
from scorer.variants.sun import SUN
from tests.support.own_dice import photos_of
from tests.support.playing import fix, see_in, sighting, start, thrown
from vision.reader.marks import TaughtFace
from vision.reader.reading import Die, Reading
from vision.throws.reports import SeenThrow
from web.live.sightings import sighting_of
from web.live.teaching import act_and_learn, teach_face
from web.storage.faces import Faces, name_of

pytestmark = pytest.mark.in_memory


def test_correcting_a_die_unteaches_the_face_that_it_was_read_by(client, dashboard):
    [photo], id = photos_of([1, 1, 1, 1, 1]), client.new_game()
    client.post(f"/games/{id}/photo", data={"photo": (io.BytesIO(photo), "a.jpg")})
    client.post(f"/games/{id}/face", data={"question": client.state(id)["question"]["id"], "value": "6"})
    assert (client.state(id)["turn"]["roll"], len(dashboard.table.faces.now)) == ([6] * 5, 1)

    later = client.new_game()
    assert client.post(f"/api/games/{later}/photo", data=photo).json["state"]["turn"]["roll"] == [6] * 5
    client.act(later, "hold 666")
    assert len(dashboard.table.faces.now) == 1
    client.act(later, {"type": "correct_roll", "turn": 0, "roll": 0, "dice": [1, 6, 6, 6, 6]})
    assert not dashboard.table.faces.now
    assert len(client.post(f"/api/games/{later}/photo", data=photo).json["reading"]["unknown"]) == 5


def face(shape, shade=0):
    """The crop of a face with a drawn symbol. Another shade is another look at the same face."""
    picture = np.full((48, 48, 3), 230 - shade, np.uint8)
    if shape == "triangle":
        cv2.fillPoly(picture, [np.array([(24, 11), (12, 33), (36, 33)])], (20, 20, 20))
    else:
        cv2.drawMarker(picture, (24, 24), (20, 20, 20), cv2.MARKER_CROSS, 26, 3)
    return cv2.imencode(".png", picture)[1].tobytes()


TRIANGLE, TRIANGLE_AGAIN, CROSS = face("triangle"), face("triangle", 10), face("cross")


def threw(table, *dice, rules=ZONK):
    """Starts a game with a throw of values and of unknown faces, and returns its id and its question's."""
    seen = [SeenDie((), crop=die) if isinstance(die, bytes) else SeenDie(((die, 1.0),)) for die in dice]
    see_in(table.games, id := table.games.start(start(rules)), Sighting(tuple(seen)))
    return id, first_question(table.games[id].position).id


def taught(table):
    return [face.crop for face in table.faces.now]


def correct(table, id, dice):
    act_and_learn(table, id, parse_action(fix(0, 0, dice)))


def test_teaching_one_face_gives_its_value_to_those_like_it_and_to_no_other(dashboard):
    table = dashboard.table
    id, question = threw(table, TRIANGLE, TRIANGLE_AGAIN, CROSS, 2, 4)
    teach_face(table, id, question, 1)
    [seen] = table.games[id].position.sightings.values()
    assert [die.value for die in seen.dice] == [1, 1, None, 2, 4]
    assert [die.taught for die in seen.dice[:3]] == [name_of(table.faces.now[0])] * 2 + [""]


@pytest.mark.parametrize(("rules", "throw"), [(WIMPOUT, "01246"), (ZONK, "12346")])
def test_a_face_that_was_taught_as_the_sun_meanwhile_is_a_3_in_other_games(dashboard, rules, throw):
    table = dashboard.table
    id, question = threw(table, TRIANGLE, CROSS, 2, 4, 6, rules=rules)
    table.faces.change(lambda _: [TaughtFace(SUN, CROSS)])
    teach_face(table, id, question, 1)
    assert thrown(table.games[id]) == [throw]
    correct(table, id, "12456")
    assert TRIANGLE in taught(table), "its own die was read right"


def test_what_is_no_die_or_has_a_damaged_picture_teaches_nothing(client, dashboard):
    table = dashboard.table
    for dice, value, throw in [
        ((TRIANGLE, 1, 1, 2, 3, 4), "none", "11234"),
        ((b"?", 1, 2, 3, 4), "5", "12345"),
    ]:
        id, question = threw(table, *dice)
        client.post(f"/games/{id}/face", data={"question": question, "value": value})
        assert (thrown(table.games[id]), table.games[id].position.questions, taught(table)) == (
            [throw],
            {},
            [],
        )


def test_a_value_that_the_game_lacks_and_an_answer_that_comes_too_late_are_refused(dashboard):
    table = dashboard.table
    id, question = threw(table, TRIANGLE, 1, 2, 3, 4)
    with pytest.raises(Malformed, match="worth 0"):
        teach_face(table, id, question, SUN)
    teach_face(table, id, question, 1)
    with pytest.raises(Stale):
        teach_face(table, id, question, 5)
    see_in(table.games, id := table.games.start(start()), sighting("1234?16"))
    with pytest.raises(Stale):  # this question is about no face
        teach_face(table, id, first_question(table.games[id].position).id, 5)


def test_a_face_is_shown_while_it_is_asked_about_and_until_it_is_forgotten(client, dashboard):
    table, faces = (
        dashboard.table,
        [TaughtFace(1, TRIANGLE), TaughtFace(2, CROSS), TaughtFace(1, TRIANGLE_AGAIN)],
    )
    id, question = threw(table, TRIANGLE, 1, 2, 3, 4)
    assert client.get(f"/games/{id}/face.png?question={question}").data == TRIANGLE
    assert client.get(f"/games/{id}/face.png?question=other").status_code == 404
    table.faces.change(lambda _: faces)
    assert client.get(f"/camera/faces/{name_of(faces[1])}.png").data == CROSS
    for name, told, left in [(name_of(faces[1]), "That face is", 2), ("all", "Every learned face is", 0)]:
        page = client.post("/camera/faces/forget?back=/camera", data={"face": name}, follow_redirects=True)
        assert (f"{told} forgotten" in page.text, CROSS in taught(table), len(taught(table))) == (
            True,
            False,
            left,
        )


def test_a_stored_face_that_is_damaged_is_left_out(dashboard):
    dashboard.table.faces.change(lambda _: [TaughtFace(1, TRIANGLE), TaughtFace(2, CROSS[:20])])
    assert Faces(dashboard.table.database, dashboard.changes).now == (TaughtFace(1, TRIANGLE),)


def test_a_die_is_tied_only_to_a_taught_face_that_is_like_it_and_has_its_value(dashboard):
    table, triangle = dashboard.table, TaughtFace(1, TRIANGLE)
    table.faces.change(lambda _: [triangle])
    shown = [(1, TRIANGLE_AGAIN), (1, CROSS), (4, TRIANGLE_AGAIN), (1, b"")]
    seen = SeenThrow(0, Reading.of(Die(value, 0, 0, 30, 1, crop=crop) for value, crop in shown))
    stored = sighting_of(seen, start().position, 0, table.reader(), None).dice
    assert [die.taught for die in stored] == [name_of(triangle), "", "", ""]


def test_correcting_a_thrown_die_does_not_unteach_a_face_that_lay_aside(dashboard):
    table, triangle = dashboard.table, TaughtFace(1, TRIANGLE)
    table.faces.change(lambda _: [triangle])
    see_in(table.games, id := table.games.start(start()), sighting("12346"))
    *dice, held = sighting("1234|1").dice
    see_in(table.games, id, Sighting((*dice, replace(held, taught=name_of(triangle))), at=30))
    act_and_learn(table, id, parse_action(fix(0, 1, "5234")))
    assert taught(table) == [TRIANGLE]

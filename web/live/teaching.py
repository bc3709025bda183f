"""Teaching a face by answering "What is this face worth?", and unteaching it by correcting its die."""

import time

from scorer.dice import without
from scorer.errors import Malformed
from scorer.game.game import Game
from scorer.game.log import edit_between
from scorer.game.position import Position
from scorer.play.action import Action, overtaken
from scorer.play.actions.repairs import CorrectRoll
from scorer.play.actions.throwing import Answer
from scorer.play.decisions import decide_faces
from scorer.referee.answers import FaceValues
from scorer.referee.asking import named
from scorer.variants.sun import as_pips
from vision.reader.marks import TaughtFace, is_face_crop
from vision.reader.reader import shipped_reader
from vision.reader.teaching import with_taught
from web.live.table import Table
from web.storage.faces import name_of


def _learn(table: Table, position: Position, face: TaughtFace) -> FaceValues:
    """Teaches the table a face, and returns the values that it can now give to the faces in question."""
    marks, faces = shipped_reader().marks, position.variant.faces
    table.faces.change(lambda taught: with_taught(marks, taught, [face]))
    values: dict[bytes, tuple[int | None, str]] = {}
    for crop in {die.crop for seen in position.questions for die in position.sightings[seen].dice}:
        if is_face_crop(crop) and (mark := marks.read(crop, table.faces.now)).sure:
            read = mark.value if mark.value in faces else as_pips((mark.value,))[0]
            values[crop] = read, name_of(face) if mark.value == face.value else ""
    return values | {face.crop: (face.value, name_of(face))}


def teach_face(table: Table, id: str, question: str, value: int | None) -> None:
    """Learns what the face in a question is worth, and weighs the throws that show it again.

    A value of None says that it is no die. That is not learned, so a slip cannot make a die invisible.
    """
    with table.games.locked(id) as game:
        position = game.position
        asked_about = named(position, question)
        if asked_about is None or not (unknown := position.sightings[asked_about].unknown):
            raise overtaken(game)
        if value is not None and value not in position.variant.faces:
            raise Malformed(f"No die in this game is worth {value}.")
        crop = unknown[0].crop
        values: FaceValues = {crop: (value, "")}
        if value is not None and is_face_crop(crop):
            values = _learn(table, position, TaughtFace(value, crop))
        table.games.store(id, decide_faces(game, values, time.time()))


def _misread_by(before: Position, after: Position) -> set[str]:
    """Returns the names of the taught faces that gave a value which a person has changed for another."""
    edit, names = edit_between(before, after), set[str]()
    now = {throw.id: throw.dice for turn in edit.turns for throw in turn.throws}
    for throw in (throw for turn in before.turns[edit.start : edit.stop] for throw in turn.throws):
        if (seen := before.sighting_of(throw)) and len(now.get(throw.id, ())) == len(throw.dice):
            wrong = without(throw.dice, now[throw.id])
            names |= {die.taught for die in seen.dice if die.value in wrong and die.was_thrown}
    return names - {""}


def act_and_learn(table: Table, id: str, action: Action) -> Game:
    """Makes an action. A taught face that it corrects is forgotten, and so is asked about again."""
    before = table.games[id].position
    game = table.games.act(id, action)
    if isinstance(action, CorrectRoll | Answer) and (wrong := _misread_by(before, game.position)):
        table.faces.change(lambda taught: [face for face in taught if name_of(face) not in wrong])
    return game

"""The answer to "What is this face worth?": it is learned, and the throws that waited for it are scored."""

from scorer.dice import as_pips
from scorer.errors import Malformed
from scorer.game.game import Game
from scorer.play.action import overtaken
from scorer.play.decisions import Outcome, decide_faces
from scorer.referee.queue import question_id
from vision.reader.marks import TaughtFace, is_portrait
from vision.reader.reader import shipped_reader
from vision.reader.teaching import with_lesson
from web.live.table import Table


def teach_face(table: Table, id: str, question: str, value: int | None) -> None:
    """`None` says that it is no die. That is not learned, so a slip cannot make a die invisible."""
    marks = shipped_reader().marks

    def decision(game: Game, now: float) -> Outcome:
        waiting, faces = game.position.waiting, game.position.variant.faces
        if not waiting or not waiting[0].unknown or question != question_id(game.position):
            raise overtaken(game)
        if value is not None and value not in faces:
            raise Malformed(f"No die in this game is worth {value}.")
        asked = waiting[0].unknown[0].portrait
        worth = {asked: value}
        if value is not None and is_portrait(asked):
            table.faces.change(lambda taught: with_lesson(marks, taught, [TaughtFace(value, asked)]))
            others = {face.portrait for seen in waiting for face in seen.unknown} - {asked}
            for portrait in filter(is_portrait, others):
                if (mark := marks.read(portrait, table.faces.now)).sure:
                    worth[portrait] = mark.value if mark.value in faces else as_pips((mark.value,))[0]
        return decide_faces(game, worth, now)

    table.games.change(id, decision)

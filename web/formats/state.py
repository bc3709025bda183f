"""Games and readings as the JSON that scripts rely on. It may gain fields, but none may change or go."""

import msgspec
from msgspec.structs import asdict

from scorer.game.adjusting import adjustment_lines
from scorer.game.game import Game
from scorer.game.position import Position
from scorer.referee.asking import Ask, first_question
from vision.reader.reading import Reading
from web.storage.feed import Entry

Json = dict[str, object]


def _fields_given(record: msgspec.Struct) -> Json:
    return {field: value for field, value in asdict(record).items() if value not in (None, ())}


def question_json(question: Ask) -> Json:
    answers = [{"label": label, **_fields_given(reply)} for reply, label in question.answers.items()]
    return {
        "id": question.id,
        "text": question.text,
        "dice": question.question.dice,
        "missing": question.question.missing,
        "unknown": len(question.seen.unknown),
        "turn": question.turn,
        "choices": list(dict.fromkeys(reply.choice for reply in question.answers)),
        "answers": answers,
    }


def state_json(id: str, game: Game) -> Json:
    position = game.position
    roster, question, offer = position.roster, first_question(position), position.offer
    return {
        "id": id,
        "version": game.version,
        "phase": position.phase,
        "current": position.current,
        "winner": position.winner,
        "to_beat": position.to_beat,
        "round": position.round_number,
        "turn": {
            "points": position.stake,
            "dice_to_roll": position.dice_to_throw,
            "roll": position.pending.dice if position.pending else None,
            "can_bank": not position.why_no_bank,
        },
        "offer": offer and {"points": offer.points, "dice": offer.turn_state.dice},
        "players": [
            {
                "name": player.name,
                "score": score.total,
                "opened": score.opened,
                "hits_owed": game.hits_owed(index),
                "left": player.left is not None,
                "out": index in position.standing.out,
            }
            for index, (player, score) in enumerate(
                zip(roster.players, position.standing.scores, strict=True)
            )
        ],
        "seats": roster.seats,
        "question": question and question_json(question),
        "questions": len(position.questions),
    }


def event_json(entry: Entry) -> Json:
    return {"game": entry.game, **msgspec.to_builtins(entry.event)}


def turns_json(position: Position, start: int = 0, most: int | None = None) -> list[Json]:
    """Returns the finished turns, from number `start` on, and no more than `most`."""
    stop = position.turn_number if most is None else min(position.turn_number, start + most)
    return [
        {
            "player": turn.player,
            "rolls": [throw.dice for throw in turn.throws],
            "points": line.points,
            **({"void": line.void} if line.void else {}),
            **({"penalty": line.penalty} if line.penalty else {}),
            **({"taken_over": line.taken_over} if line.taken_over else {}),
            **({"doubtful": True} if turn.id in position.doubtful_turns else {}),
        }
        for turn, line in zip(position.turns[start:stop], position.lines[start:stop], strict=True)
    ]


def adjustments_json(position: Position) -> list[Json]:
    return [
        asdict(line.adjustment) | ({"void": line.void} if line.void else {})
        for line in adjustment_lines(position)
    ]


def rule_changes_json(position: Position) -> list[Json]:
    return [{"turn": each.turn, "options": dict(each.settings)} for each in position.roster.rule_changes]


def reading_json(reading: Reading) -> Json:
    dice = [
        {
            "value": die.value,
            "x": round(die.x, 1),
            "y": round(die.y, 1),
            "size": round(die.size, 1),
            "confidence": round(die.confidence, 3),
            "pips": [[round(x, 1), round(y, 1)] for x, y in die.pips],
            "sure": die.doubt is None,
        }
        for die in reading.dice
    ]
    unknown = [
        {"x": round(die.x, 1), "y": round(die.y, 1), "size": round(die.size, 1)} for die in reading.unknown
    ]
    return {"sure": reading.sure, "dice": dice, "unknown": unknown, "reason": reading.doubt}

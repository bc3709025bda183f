"""Measures a replay against its reference: the score sheet as its players corrected it.

A turn is right when the replay has its throws and its points, in the right order among the other turns. Whose
turn it was is left aside, or one missed turn would make all later ones wrong. A film that Zonkcam recorded
says when it began and ended, so it is held only to the turns of that time.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

import msgspec

from scorer.dice import Dice
from scorer.errors import Malformed
from scorer.game.game import Game, advance, begin
from scorer.game.position import Position
from scorer.play.decisions import Outcome
from vision.sources.film import Label


class _Played(NamedTuple):
    number: int  # on its sheet
    throws: tuple[Dice, ...]
    points: int
    typed: bool  # a person gave its total, so its throws may be wrong or missing


class Comparison(NamedTuple):
    turns: int  # of the corrected sheet, that the film should give
    right: int
    missed: list[int]  # the others' numbers on that sheet
    unfilmed: int  # turns played before or after the film, which count for nothing


def _played(position: Position, start: int, stop: int) -> list[_Played]:
    """Returns these turns, less those that were skipped, of which there was nothing to see."""
    numbered = list(enumerate(zip(position.turns, position.lines, strict=True)))[start:stop]
    return [
        _Played(
            number, tuple(throw.dice for throw in turn.throws), line.points, turn.typed_points is not None
        )
        for number, (turn, line) in numbered
        if turn.throws or turn.end != "skip"
    ]


def _missed(wanted: Sequence[_Played], given: Sequence[_Played]) -> list[int]:
    """Returns the numbers of the wanted turns that are not given.

    One with a typed total needs only its points, among the turns that the replay has in its place.
    """
    ours, theirs = ([(turn.throws, turn.points) for turn in turns] for turns in (wanted, given))
    missed = []
    for kind, start, stop, first, last in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        if kind == "equal":
            continue
        instead = [turn.points for turn in given[first:last]]
        for turn in wanted[start:stop]:
            if turn.typed and turn.points in instead:
                del instead[: instead.index(turn.points) + 1]
            else:
                missed.append(turn.number)
    return missed


@dataclass(frozen=True)
class Reference:
    """The part of a corrected sheet that a film should give."""

    sheet: Position
    start: Game  # as it stood when the film began, for the replay to go on from
    first: int  # the number of the first turn in the film
    stop: int  # and of the first after it

    def measure(self, replayed: Position) -> Comparison:
        wanted = _played(self.sheet, self.first, self.stop)
        missed = _missed(wanted, _played(replayed, self.start.position.turn_number, replayed.turn_number))
        unfilmed = len(_played(self.sheet, 0, self.sheet.turn_number)) - len(wanted)
        return Comparison(len(wanted), len(wanted) - len(missed), missed, unfilmed)


def _finished_by(then: Position, sheet: Position) -> int:
    """Returns how far the corrected sheet had got by then. Turns keep their ids when they are corrected."""
    if then.current is None:
        return sheet.turn_number
    finished = {turn.id for turn in then.turns[: then.turn_number]}
    return max((number + 1 for number, turn in enumerate(sheet.turns) if turn.id in finished), default=0)


def _with_players_of(sheet: Position, game: Game) -> Game:
    """Returns the game with everybody who ever sat at it, since no film shows who joins or leaves."""
    roster = msgspec.structs.replace(sheet.roster, ended=False, roll_off=game.position.roster.roll_off)
    return replace(
        game, position=game.position.with_roster(roster), hits=begin(sheet.first_rules, roster).hits
    )


def reference_for(opening: Position, played: Outcome, film: Label | None) -> Reference:
    """Returns what a film should give of an exported game. Raises `Malformed` if that is no turn at all.

    Without a `film`'s label, the video is taken to show the whole game.
    """
    sheet, start = played.game.position, begin(opening.first_rules, opening.roster)
    if not _played(sheet, 0, sheet.turn_number):
        raise Malformed("The exported game has no finished turn to compare with.")
    first, stop = 0, sheet.turn_number
    if film:
        end = advance(start, takewhile(lambda event: event.at <= film.ended, played.events))
        start = advance(start, takewhile(lambda event: event.at < film.began, played.events))
        first, stop = _finished_by(start.position, sheet), _finished_by(end.position, sheet)
    if not _played(sheet, first, stop):
        raise Malformed(
            "No turn of the exported game was finished while this film was recorded. Is it another game's?"
        )
    return Reference(sheet, _with_players_of(sheet, start), first, stop)

"""The score sheet as people draw it: a column for each player, and a row for each round."""

from bisect import bisect_left
from collections import defaultdict
from datetime import date
from typing import NamedTuple

from scorer.game.adjusting import AdjustmentLine, adjustment_lines
from scorer.game.game import Game
from scorer.game.position import Position
from web.storage.evening import night_of

ROUNDS_A_PAGE = 30


class Grid(NamedTuple):
    players: list[int]  # from the seat that started
    rows: dict[int, dict[int, list[int]]]  # by round and then by player, the numbers of their turns
    adjustments: dict[int, list[dict[int, AdjustmentLine]]]  # the rows after each round, each by player


def round_of(position: Position, number: int) -> int:
    return position.lines[number].standing.round.number


def page_with(position: Position, number: int) -> int:
    """Returns the number of the page that a turn is on. Page 1 has the latest rounds."""
    if not 0 <= number < len(position.turns):
        return 1
    return 1 + (position.round_number - round_of(position, number)) // ROUNDS_A_PAGE


def _adjustment_rows(position: Position) -> dict[int, list[dict[int, AdjustmentLine]]]:
    """Returns the rows of adjustments that follow each round.

    Each lies between the turns of its player that it came between, so that a column's totals follow on.
    """
    after_round = defaultdict[int, list[dict[int, AdjustmentLine]]](list)
    for line in adjustment_lines(position):
        round_, player = line.standing.round, line.adjustment.player
        rows = after_round[round_.number if player in round_.played else round_.number - 1]
        if not rows or player in rows[-1]:
            rows.append({})
        rows[-1][player] = line
    return after_round


def days_of(game: Game, grid: Grid) -> dict[int, list[tuple[date, int]]]:
    """Returns, by round, each night that begins in it and its first turn. A game of one night has none."""
    times = game.times.of_turns(game.position.turns)
    if not times or night_of(times[0]) == night_of(times[-1]):
        return {}
    days, last = defaultdict[int, list[tuple[date, int]]](list), None
    for round_, turns in grid.rows.items():
        for number in sorted(number for numbers in turns.values() for number in numbers):
            if (day := night_of(times[number])) != last:
                days[round_].append((last := day, number))
    return days


def grid_of(position: Position, rounds: range) -> Grid:
    """Returns these rounds of the sheet."""
    seats, starter = list(position.roster.seats), position.standing.round.starter
    first = 0 if starter is None else seats.index(starter)
    start, stop = (
        bisect_left(position.lines, round_, key=lambda line: line.standing.round.number)
        for round_ in (rounds.start, rounds.stop)
    )
    rows: dict[int, dict[int, list[int]]] = {round_: {} for round_ in rounds}
    for number in range(start, stop):
        rows[round_of(position, number)].setdefault(position.turns[number].player, []).append(number)
    return Grid(seats[first:] + seats[:first], rows, _adjustment_rows(position))

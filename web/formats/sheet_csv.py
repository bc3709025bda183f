"""The score sheet as CSV: a row for each turn, and between them one for whatever the table agreed."""

import csv
import io
from collections import defaultdict

from scorer.game.adjusting import adjustment_lines
from scorer.game.position import Position
from scorer.game.rule_changes import amendments
from scorer.reports.agreed import differences

_Row = dict[str, object]
_COLUMNS = "turn", "player", "throws", "holds", "result", "points", "penalty", "total", "note"


def _inert(text: str) -> str:
    """Returns the text so that no spreadsheet runs it as a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text


def _turn_row(position: Position, number: int) -> _Row:
    turn, line, face = position.turns[number], position.lines[number], position.variant.face
    notes = [
        line.void or ("total typed by hand" if turn.typed_points is not None else ""),
        f"took over {line.taken_over}" if line.taken_over else "",
    ]
    return {
        "turn": number + 1,
        "player": _inert(position.name(turn.player)),
        # Spaces, because spreadsheets read 1-1-5 as a date.
        "throws": " | ".join(" ".join(map(face, throw.dice)) for throw in turn.throws),
        "holds": " | ".join(" ".join(map(face, throw.hold)) for throw in turn.throws if throw.hold),
        "result": {"": "in play", "zonk": position.rules.words.zonk}.get(turn.end, turn.end),
        "points": line.points,
        "penalty": line.penalty,
        "total": line.standing.scores[turn.player].total,
        "note": "; ".join(filter(None, notes)),
    }


def _agreed_rows(position: Position) -> dict[int, list[_Row]]:
    """Returns the rows for adjustments and new rules, by the number of the turn that they come before."""
    rows = defaultdict[int, list[_Row]](list)
    for change, old, new in amendments(position.first_rules, position.roster):
        rows[change.turn].append({"result": "new rules", "note": " ".join(differences(old, new).values())})
    for line in adjustment_lines(position):
        adjustment = line.adjustment
        rows[adjustment.turn].append(
            {
                "player": _inert(position.name(adjustment.player)),
                "result": "adjustment",
                "points": 0 if line.void else adjustment.points,
                "penalty": 0,
                "total": line.total,
                "note": _inert("; ".join(filter(None, [line.void, adjustment.reason]))),
            }
        )
    return rows


def sheet_csv(position: Position) -> bytes:
    """Returns the score sheet as a CSV file. Turns are counted from 1, and a zonk has the game's own word."""
    table, agreed = io.StringIO(), _agreed_rows(position)
    rows = csv.DictWriter(table, _COLUMNS)
    rows.writeheader()
    for number in range(len(position.turns)):
        rows.writerows([*agreed.get(number, []), _turn_row(position, number)])
    rows.writerows(agreed.get(len(position.turns), []))
    return table.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles names

"""A game as it stands after its events so far."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from scorer.game.hits import Hits, Taps
from scorer.game.log import Draft, Edit, Event, Undoable
from scorer.game.position import Position
from scorer.game.records import Roster
from scorer.game.seating import first_roster, roster_for_rematch
from scorer.rules.settings import Rules

Audit = Callable[[Edit, Roster, int], None]  # sees each edit, with the roster and sheet length before it
REMEMBERED_TAPS = 200  # far more than a table makes while one of its screens is cut off


@dataclass(frozen=True)
class Game:
    position: Position
    hits: Hits
    version: int = 0  # how many events it has
    moved: int = 0  # the version of the last event that was no hit tap
    last: Event | None = None
    taps: tuple[str, ...] = ()  # the identities of the latest actions that had one
    moved_by: str = ""  # that of the last action that was no hit tap
    undo: Undoable | None = field(default=None, compare=False, repr=False)
    redo: Undoable | None = field(default=None, compare=False, repr=False)

    def hits_owed(self, player: int) -> int:
        return self.hits.owed(self.position, player)


def begin(rules: Rules, roster: Roster) -> Game:
    return Game(Position(rules, roster), Hits((Taps(),) * len(roster.players)))


def new_game(rules: Rules, players: Sequence[str], *, roll_off: bool = False) -> Game:
    return begin(rules, first_roster(rules, players, roll_off))


def rematch(position: Position, starter: int | None = None) -> Game:
    """The same game again, for those still at the table. Without a `starter`, it begins as its rules say."""
    roster = position.roster
    rules = replace(position.rules, hit_unit=roster.hit_unit, king_title=roster.king_title)
    if starter is not None:
        return begin(rules, roster_for_rematch(position, starter))
    names = [position.name(player) for player in roster.present(len(position.turns))]
    return new_game(rules, names, roll_off=rules.roll_off)


def advance(
    game: Game, events: Iterable[Event], *, audit: Audit | None = None, tallied: Position | None = None
) -> Game:
    """The game after these events: one move, or a whole stored log.

    The sheet is tallied once, at the end. Whoever knows the resulting position passes it as `tallied`.
    """
    draft, hits = Draft(game.position, game.undo, game.redo), game.hits
    version, moved, last = game.version, game.moved, game.last
    taps, moved_by = list(game.taps), game.moved_by
    for last in events:
        version += 1
        players_before = len(draft.roster.players)
        if audit and last.edit:
            audit(last.edit, draft.roster, len(draft.turns))
        if not last.is_hit_tap:
            draft.apply(last, version)
            moved, moved_by = version, last.tap
        if last.tap:
            taps.append(last.tap)
        hits = hits.after(last, version, players_before, len(draft.roster.players))
    position, remembered = tallied or draft.tallied(), tuple(taps[-REMEMBERED_TAPS:])
    return Game(position, hits, version, moved, last, remembered, moved_by, draft.undo, draft.redo)

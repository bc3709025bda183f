"""A game as it stands after its events so far."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from scorer.game.hits import Hits, Taps
from scorer.game.log import Draft, Edit, Event, Undoable
from scorer.game.position import Position
from scorer.game.records import Roster
from scorer.game.seating import first_roster
from scorer.rules.settings import Rules

Audit = Callable[[Edit, Roster, int], None]  # sees each edit, with the roster and sheet length before it


@dataclass(frozen=True)
class Game:
    position: Position
    hits: Hits
    version: int = 0  # how many events it has
    moved: int = 0  # the version of the last event that was no hit tap
    last: Event | None = None
    undo: Undoable | None = field(default=None, compare=False, repr=False)
    redo: Undoable | None = field(default=None, compare=False, repr=False)

    def hits_owed(self, player: int) -> int:
        return self.hits.owed(self.position, player)


def begin(rules: Rules, roster: Roster) -> Game:
    return Game(Position(rules, roster), Hits((Taps(),) * len(roster.players)))


def new_game(rules: Rules, players: Sequence[str], *, roll_off: bool = False) -> Game:
    return begin(rules, first_roster(rules, players, roll_off))


def advance(
    game: Game, events: Iterable[Event], *, audit: Audit | None = None, tallied: Position | None = None
) -> Game:
    """The game after these events: one move, or a whole stored log.

    The sheet is tallied once, at the end. Whoever knows the resulting position passes it as `tallied`.
    """
    draft, hits = Draft(game.position, game.undo, game.redo), game.hits
    version, moved, last = game.version, game.moved, game.last
    for last in events:
        version += 1
        players_before = len(draft.roster.players)
        if audit and last.edit:
            audit(last.edit, draft.roster, len(draft.turns))
        if not last.is_hit_tap:
            draft.apply(last)
            moved = version
        hits = hits.after(last, version, players_before, len(draft.roster.players))
    return Game(tallied or draft.tallied(), hits, version, moved, last, draft.undo, draft.redo)

"""A game as it stands after its events so far.

A `Game` is a `Position`, and what undo does not restore: the hits, the version, the stacks for undo and redo,
and enough about the latest actions to know one that is stale or sent twice.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from scorer.game.adjusting import starting_scores
from scorer.game.evidence import Sighting
from scorer.game.format2 import OldSighting
from scorer.game.hits import HitAccount, Hits
from scorer.game.log import Draft, Edit, Event, Undoable
from scorer.game.position import Position
from scorer.game.records import Roster
from scorer.game.rule_changes import agreed_rules
from scorer.game.seating import first_roster, roster_for_rematch
from scorer.game.times import NO_TIMES, Times
from scorer.rules.settings import Rules

Audit = Callable[[Edit, Roster, int], None]  # sees each edit, with the roster and sheet length before it
REMEMBERED_KEYS = 200  # far more than a table makes while one of its screens is cut off


class Trace(NamedTuple):
    """Who made an event, and of what kind it was."""

    version: int
    idempotency_key: str
    kind: str
    hits_of: int | None  # the player, if it was about hits


@dataclass(frozen=True)
class Game:
    position: Position
    hits: Hits
    version: int = 0  # how many events it has
    moved: int = 0  # the version of the last event that was not about hits
    first: Event | None = None
    last: Event | None = None
    times: Times = NO_TIMES
    idempotency_keys: tuple[str, ...] = ()  # of the latest actions that had one
    moved_by: str = ""  # the key of the last action that was not about hits
    traces: tuple[Trace, ...] = ()  # of as many of the latest events
    undo: Undoable | None = field(default=None, compare=False, repr=False)
    redo: Undoable | None = field(default=None, compare=False, repr=False)
    waiting: tuple[OldSighting, ...] = ()  # throws that an older log left unplayed behind a question
    # Sightings since the last move that changed nothing. No event has them, so a restart loses them.
    passed_over: tuple[Sighting, ...] = field(default=(), compare=False, repr=False)

    def hits_owed(self, player: int) -> int:
        return self.hits.owed(self.position, player)

    def has_undone(self, idempotency_key: str) -> bool:
        """Was the move that was made with this key taken back, and not put back since?"""
        made = next((each for each in self.traces if each.idempotency_key == idempotency_key), None)
        if not (idempotency_key and made) or made.hits_of is not None or made.kind in ("undo", "redo"):
            return False
        move = self.undo
        while move and move.version >= made.version:
            if move.idempotency_key == idempotency_key:
                return False
            move = move.below
        return True


def begin(rules: Rules, roster: Roster) -> Game:
    """Returns a game before its first event."""
    carried = dict(enumerate(roster.carried_hits))
    accounts = tuple(HitAccount(carried=carried.get(player, 0)) for player in range(len(roster.players)))
    return Game(Position(rules, roster), Hits(accounts))


def new_game(
    rules: Rules, players: Sequence[str], *, roll_off: bool = False, scores: Sequence[int] = ()
) -> Game:
    """Returns a game for these names. `scores` are their totals so far, if it was begun on paper."""
    roster = first_roster(rules, players, roll_off)
    return begin(rules, replace(roster, adjustments=starting_scores(scores[: len(players)])))


def _owed_by_name(game: Game) -> dict[str, int]:
    return {each.name: game.hits_owed(player) for player, each in enumerate(game.position.roster.players)}


def rematch(game: Game, starter: int | None = None, since: Iterable[Game] = ()) -> Game:
    """Returns the same game again, for those still at the table, who bring the hits that they owe.

    Without a `starter`, it begins as its rules say. `since` is the games started after it, the latest first.
    One that had hits carried into it has the last word on what its players owe: they may have settled some.
    """
    position = game.position
    roster = roster_for_rematch(position, starter)
    owed = _owed_by_name(game)
    for later in since if any(owed.values()) else ():
        if later.position.roster.carried_hits and owed.keys() & later.position.names:
            owed |= _owed_by_name(later)
            break
    carried = tuple(owed[player.name] for player in roster.players)
    return begin(agreed_rules(position), replace(roster, carried_hits=carried if any(carried) else ()))


def advance(
    game: Game, events: Iterable[Event], *, audit: Audit | None = None, tallied: Position | None = None
) -> Game:
    """Returns the game after these events: one move, or a whole stored log.

    The sheet is tallied once, at the end. Whoever knows the resulting position passes it as `tallied`.
    """
    draft, hits = Draft(game.position, game.waiting, game.undo, game.redo), game.hits
    version, moved, last = game.version, game.moved, game.last
    keys, traces = deque(game.idempotency_keys, REMEMBERED_KEYS), deque(game.traces, REMEMBERED_KEYS)
    moved_by, first, times = game.moved_by, game.first, game.times
    for last in events:
        version, first = version + 1, first or last
        players_before = len(draft.roster.players)
        if audit and last.edit:
            audit(last.edit, draft.roster, len(draft.turns))
        if not last.is_about_hits:
            draft.apply(last, version)
            moved, moved_by, times = version, last.idempotency_key, times.after(last, draft.turns)
        if last.idempotency_key:
            keys.append(last.idempotency_key)
        hits_of = last.player if last.is_about_hits else None
        traces.append(Trace(version, last.idempotency_key, last.kind, hits_of))
        hits = hits.after(last, version, players_before, len(draft.roster.players))
    position = tallied or draft.tallied()
    remembered = tuple(keys), moved_by, tuple(traces)
    stacks = draft.undo, draft.redo
    unplayed = draft.waiting, game.passed_over if moved == game.moved else ()
    return Game(position, hits, version, moved, first, last, times, *remembered, *stacks, *unplayed)

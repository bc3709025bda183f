"""How the race stands: the totals, who leads, who has a turn left, and whether the game is over."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from scorer.game.records import Roster
from scorer.game.rounds import Round
from scorer.game.scores import Score
from scorer.rules.settings import Rules
from scorer.variants.variant import Fate, TurnState

_Item = TypeVar("_Item")


class Bank(NamedTuple):
    """A turn that was thrown and banked, as the next player finds it."""

    player: int
    points: int
    left: TurnState | None  # the dice that were not held. None if its last hold is not known
    typed: bool  # a person gave its total


class Standing(NamedTuple):
    rules: Rules  # those in force
    scores: tuple[Score, ...]
    leader: int | None = None  # from the moment that the target is banked. At the end, the winner if any
    finished: frozenset[int] = frozenset()  # those with no turn left
    out: frozenset[int] = frozenset()  # of the game altogether
    over: bool = False
    round: Round = Round()
    last_bank: Bank | None = None  # if the last turn was one

    def to_play(self, roster: Roster, turn: int) -> list[int]:
        return [player for player in self.round.order(roster, turn) if player not in self.finished]

    def highest(self, players: Sequence[int]) -> int:
        """Returns the one of these with the highest total. A tie stays with whoever got there first."""
        return max(players, key=lambda player: (self.scores[player].total, -self.scores[player].since))

    @property
    def contenders(self) -> list[int]:
        """The players who may win on their total: all who have had a turn and are not out, here or gone."""
        return [p for p, score in enumerate(self.scores) if score.has_played and p not in self.out]

    def with_score(self, player: int, score: Score) -> "Standing":
        return self._replace(scores=replaced(self.scores, player, score))

    def on_totals(self) -> "Standing":
        """Ends the game, won by the highest total. If nobody has banked anything, nobody wins."""
        has_winner = self.contenders and any(score.has_banked for score in self.scores)
        return self._replace(leader=self.highest(self.contenders) if has_winner else None, over=True)

    def led_by_the_highest(self) -> "Standing":
        """Gives a final round's lead to whoever has the most, of those with no turn left."""
        if self.leader is None:
            return self
        to_beat = self.scores[self.leader].total
        ahead = [player for player in sorted(self.finished - self.out) if self.scores[player].total > to_beat]
        return self._replace(leader=self.highest(ahead)) if ahead else self


class Line(NamedTuple):
    """What a turn came to, and how things stood after it."""

    points: int
    penalty: int
    void: str  # why the turn does not count
    standing: Standing
    taken_over: int = 0  # the points that were at stake before its first throw


def replaced(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def opening_standing(rules: Rules, roster: Roster) -> Standing:
    scores = (Score(0, rules.opening == 0),) * len(roster.players)
    return Standing(rules, scores, round=Round(last=rules.rounds))


def raced(roster: Roster, standing: Standing, player: int, has_banked: bool) -> Standing:
    """Works out who leads and who has no turn left, now that this player's turn is in the totals."""
    rules, leader, finished = standing.rules, standing.leader, standing.finished
    total = standing.scores[player].total
    if leader is not None:
        finished |= {player}
        if total > standing.scores[leader].total:
            finished, leader = finished - {leader} if rules.ending == "last_licks" else finished, player
    elif has_banked and total >= rules.target > 0:
        done = {"at_once": roster.seats, "finish_round": standing.round.played}.get(rules.ending, [player])
        leader, finished = player, finished.union(done)
    if standing.round.number == standing.round.last:
        finished |= standing.round.played
    standing = standing._replace(leader=leader, finished=finished)
    return standing if rules.ending == "at_once" else standing.led_by_the_highest()


def fated(roster: Roster, standing: Standing, player: int, number: int, fate: Fate | None) -> Standing:
    """Applies a throw that wins the game or puts its player out. Somebody who plays alone is not put out."""
    if fate == Fate.WINS:
        return standing._replace(leader=player, over=True)
    if fate == Fate.OUT and set(roster.present(number)) - standing.out - {player}:
        return standing._replace(out=standing.out | {player}, finished=standing.finished | {player})
    return standing


def _on_totals(roster: Roster, standing: Standing, left_in: list[int]) -> Standing:
    """Ends the game on its totals. One of format 1 or 2 stays with the highest of those then at the table."""
    if roster.ruled_from is None:
        return standing._replace(leader=standing.highest(left_in or roster.seats), over=True)
    return standing.on_totals()


def ended(roster: Roster, standing: Standing, turn: int) -> Standing:
    """Ends the game if nobody is left to play this turn, or only one player is left in it."""
    left_in = [player for player in roster.present(turn) if player not in standing.out]
    if standing.out and len(left_in) == 1 and standing.leader is None:
        return standing._replace(leader=left_in[0], over=True)
    if not standing.finished.issuperset(left_in):
        return standing
    if standing.leader is not None:
        return standing._replace(over=True)
    return _on_totals(roster, standing, left_in)


def cut_short(roster: Roster, standing: Standing, turn: int) -> Standing:
    """Returns the result of a game that the table has ended before this turn."""
    left_in = [p for p in roster.seats if roster.players[p].present(turn) or p == standing.leader]
    return _on_totals(roster, standing, [player for player in left_in if player not in standing.out])

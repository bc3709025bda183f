"""Totals, openings, hits, the final round and the winner: a fold over the sheet's turns."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from scorer.game.records import Roster, Turn
from scorer.game.rounds import Round
from scorer.game.steps import steps_of
from scorer.rules.settings import Rules
from scorer.variants.lookup import variant_of
from scorer.variants.variant import Fate, Variant

_Item = TypeVar("_Item")
ZONKS_FOR_A_PENALTY = 3


class Score(NamedTuple):
    total: int
    opened: bool
    zonks_running: int = 0
    hits_earned: int = 0
    since: int = -1  # the turn that made this total, which settles a tie
    has_played: bool = False  # a turn that was skipped is none
    has_banked: bool = False


class Standing(NamedTuple):
    scores: tuple[Score, ...]
    leader: int | None = None  # from the moment that the target is banked. At the end, the winner if any
    finished: frozenset[int] = frozenset()  # those with no turn left
    out: frozenset[int] = frozenset()  # of the game altogether
    over: bool = False
    round: Round = Round()

    def to_play(self, roster: Roster, turn: int) -> list[int]:
        return [player for player in self.round.order(roster, turn) if player not in self.finished]

    def highest(self, players: Sequence[int]) -> int:
        return max(players, key=lambda player: (self.scores[player].total, -self.scores[player].since))

    @property
    def contenders(self) -> list[int]:
        """Those who may win on their total: all who have had a turn and are not out, here or gone."""
        return [p for p, score in enumerate(self.scores) if score.has_played and p not in self.out]

    def on_totals(self) -> "Standing":
        """Over, and won by the highest total. If nobody has banked anything, nobody wins."""
        has_winner = self.contenders and any(score.has_banked for score in self.scores)
        return self._replace(leader=self.highest(self.contenders) if has_winner else None, over=True)


class Line(NamedTuple):
    """What a turn came to, and how things stood after it."""

    points: int
    penalty: int
    void: str  # why the turn does not count
    standing: Standing


def replaced(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def opening_standing(rules: Rules, roster: Roster) -> Standing:
    return Standing((Score(0, rules.opening == 0),) * len(roster.players), round=Round(last=rules.rounds))


def penalty_for(rules: Rules, score: Score) -> int:
    """What a zonk would cost now, beyond the stake."""
    if score.zonks_running + 1 < ZONKS_FOR_A_PENALTY:
        return 0
    return min(rules.three_zonks, max(0, score.total)) if rules.floor_at_zero else rules.three_zonks


def most_to_bank(rules: Rules, score: Score) -> int | None:
    return rules.target - score.total if rules.exact_finish and rules.target else None


def _why_void(rules: Rules, score: Score, points: int) -> str:
    least, most = rules.least_to_bank(score.opened), most_to_bank(rules, score)
    if points < least:
        return f"{points:,} is short of the {least:,} needed"
    return f"{points:,} would pass the target" if most is not None and points > most else ""


def _banked(rules: Rules, score: Score, points: int, number: int) -> Score:
    total, hits = score.total + points, score.hits_earned
    if rules.hits == "total":
        # Points won back after a penalty do not earn the same hit twice.
        hits = max(hits, total // rules.hit_every)
    elif rules.hits == "turn":
        hits += points // rules.hit_every
    return Score(total, True, 0, hits, number, has_played=True, has_banked=True)


def _zonked(score: Score, penalty: int, number: int) -> Score:
    running = (score.zonks_running + 1) % ZONKS_FOR_A_PENALTY
    since = number if penalty else score.since
    return score._replace(total=score.total - penalty, zonks_running=running, since=since)


def _raced(rules: Rules, roster: Roster, standing: Standing, player: int) -> Standing:
    """Who leads, and who has no turn left, now that this player's turn is in the totals."""
    leader, finished, total = standing.leader, standing.finished, standing.scores[player].total
    if leader is not None:
        finished |= {player}
        if total > standing.scores[leader].total:
            finished, leader = finished - {leader} if rules.ending == "last_licks" else finished, player
    elif total >= rules.target > 0:
        done = {"at_once": roster.seats, "finish_round": standing.round.played}.get(rules.ending, [player])
        leader, finished = player, finished.union(done)
    if standing.round.number == rules.rounds:
        finished |= standing.round.played
    return standing._replace(leader=leader, finished=finished)


def _fated(roster: Roster, standing: Standing, player: int, number: int, fate: Fate | None) -> Standing:
    """After a throw that settles more than its turn. Somebody who plays alone cannot be put out."""
    if fate == Fate.WINS:
        return standing._replace(leader=player, over=True)
    if fate == Fate.OUT and set(roster.present(number)) - standing.out - {player}:
        return standing._replace(out=standing.out | {player}, finished=standing.finished | {player})
    return standing


def _line(variant: Variant, roster: Roster, before: Standing, turn: Turn, number: int) -> Line:
    rules, standing = variant.rules, before._replace(round=before.round.after(roster, number, turn.player))
    if before.over:
        return Line(0, 0, "the game had already ended", before)
    if turn.player in before.out:
        return Line(0, 0, "the player was out of the game", standing)
    if turn.player in before.finished:
        return Line(0, 0, "no turn was left in the final round", standing)
    if not turn.end:
        return Line(0, 0, "", standing)

    steps = list(steps_of(variant, turn.throws)) if turn.typed_points is None else []
    score, points, penalty, void = before.scores[turn.player], 0, 0, ""
    fate = steps[-1].fate if steps else None
    if not score.has_played and (turn.throws or turn.end != "skip"):
        score = score._replace(has_played=True)
    if turn.end == "bank":
        points = turn.typed_points or sum(step.points for step in steps)
        if fate != Fate.WINS and (void := _why_void(rules, score, points)):
            points = 0
        else:
            score = _banked(rules, score, points, number)
    elif turn.end == "zonk":
        penalty = penalty_for(rules, score)
        score = _zonked(score, penalty, number)
    standing = _raced(
        rules, roster, standing._replace(scores=replaced(before.scores, turn.player, score)), turn.player
    )
    return Line(points, penalty, void, _fated(roster, standing, turn.player, number, fate))


def _on_totals(roster: Roster, standing: Standing, left_in: list[int]) -> Standing:
    """A game that was finished in format 1 or 2 stays with the highest of those then at the table."""
    if roster.ruled_from is None:
        return standing._replace(leader=standing.highest(left_in or roster.seats), over=True)
    return standing.on_totals()


def _ended(roster: Roster, standing: Standing, turn: int) -> Standing:
    """Over, if nobody is left to play this turn, or only one player is left in the game."""
    left_in = [player for player in roster.present(turn) if player not in standing.out]
    if standing.out and len(left_in) == 1 and standing.leader is None:
        return standing._replace(leader=left_in[0], over=True)
    if not standing.finished.issuperset(left_in):
        return standing
    if standing.leader is not None:
        return standing._replace(over=True)
    return _on_totals(roster, standing, left_in)


def cut_short(roster: Roster, standing: Standing, turn: int) -> Standing:
    """The table has ended the game before this turn."""
    left_in = [p for p in roster.seats if roster.players[p].present(turn) or p == standing.leader]
    return _on_totals(roster, standing, [player for player in left_in if player not in standing.out])


def tally(
    rules: Rules, roster: Roster, turns: Sequence[Turn], start: int, standing: Standing
) -> Iterator[Line]:
    """The lines of the turns from `start` on."""
    variant = variant_of(rules)
    for number in range(start, len(turns)):
        line = _line(variant, roster, standing, turns[number], number)
        if line.standing.finished and not line.standing.over and (turns[number].end or line.void):
            line = line._replace(standing=_ended(roster, line.standing, number + 1))
        standing = line.standing
        yield line

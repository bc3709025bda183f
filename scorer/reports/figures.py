"""Who was lucky, and who played well."""

from dataclasses import dataclass, fields
from functools import lru_cache

from scorer.coach.advice import Aim, aim_at
from scorer.coach.taking_over import advice_on
from scorer.dice import Dice
from scorer.game.offers import offer_to
from scorer.game.position import Position
from scorer.game.steps import Step, stake_of
from scorer.reports.camera_record import CameraFigures, camera_figures
from scorer.reports.fairness import Fairness, fairness
from scorer.variants.variant import Fate, Hand


@dataclass
class PlayerFigures:
    """One player's figures, for a game or summed over several."""

    games: int = 0
    wins: int = 0
    turns: int = 0
    points: int = 0
    zonks: int = 0
    best_turn: int = 0
    biggest_loss: int = 0
    take_overs: int = 0
    given_away: float = 0.0  # expected points lost by choices unlike the coach's
    luck: float = 0.0  # points beyond what those choices would make on average

    @property
    def average(self) -> float:
        return self.points / self.turns if self.turns else 0.0

    @property
    def zonk_rate(self) -> float:
        return self.zonks / self.turns if self.turns else 0.0

    def __add__(self, other: "PlayerFigures") -> "PlayerFigures":
        summed = PlayerFigures(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))
        summed.best_turn = max(self.best_turn, other.best_turn)
        summed.biggest_loss = max(self.biggest_loss, other.biggest_loss)
        return summed


@lru_cache(maxsize=100_000)
def _best(aim: Aim, stake: int, hand: Hand, dice: Dice) -> float:
    return aim.after_throw(stake, hand, dice).expected


@lru_cache(maxsize=20_000)
def _throwing_on(aim: Aim, stake: int, hand: Hand) -> float:
    return aim.throwing_on(stake, hand)[1]


def _at_the_start(position: Position, number: int, aim: Aim) -> tuple[float, float]:
    """What a turn was worth at best before its first throw, and how much less as its player began it."""
    turn, taken = position.turns[number], position.lines[number].taken_over
    offer = offer_to(position.standing_before(number), turn.player)
    steps = position.steps_at(number)
    if taken and not (offer and [step.hand.dice for step in steps[:1]] in ([], [offer.hand.dice])):
        return _throwing_on(aim, taken, steps[0].hand), 0.0  # the bank before it has been corrected since
    if not offer or not (taken or steps):
        return _throwing_on(aim, 0, position.variant.full_hand), 0.0
    advice = advice_on(position, number, turn.player, offer)
    best = max(advice.taking.expected, advice.declining.expected)
    return best, best - (advice.taking if taken else advice.declining).expected


def _given_away(aim: Aim, stake: int, steps: list[Step], banked: int | None) -> float:
    """What a turn's choices cost against the coach's, from the `stake` that it began with.

    `banked` is its points, or None after a zonk.
    A turn that was ended by hand may lack its last hold, which is then taken to be the best, and any throws
    after that. So its last choice is judged only where the result shows what it was.
    """
    lost = 0.0
    for step in steps:
        if step.fate != Fate.SCORES:
            continue
        best, options = _best(aim, stake, step.hand, step.throw.dice), step.open_options
        if step is steps[-1] and banked and any(stake + each.points == banked for each in options):
            return lost + max(0.0, best - banked)
        stake += options[0].points
        if options[0].then.dice and (banked is None or banked >= stake):
            lost += max(0.0, best - _throwing_on(aim, stake, options[0].then))
    return lost


def player_figures(position: Position) -> list[PlayerFigures]:
    """Each player's figures. Turns that are played for the win, not for points, add no luck or skill."""
    found = [
        PlayerFigures(games=1, wins=int(p == position.winner)) for p in range(len(position.roster.players))
    ]
    for number, (turn, line) in enumerate(zip(position.turns, position.lines, strict=True)):
        if line.void or turn.end not in ("bank", "zonk"):
            continue
        record = found[turn.player]
        record.turns += 1
        record.points += line.points
        record.best_turn = max(record.best_turn, line.points)
        record.take_overs += bool(line.taken_over)
        if turn.end == "zonk":
            record.zonks += 1
            record.biggest_loss = max(record.biggest_loss, line.taken_over + stake_of(position.variant, turn))
        aim = aim_at(position, number, turn.player)
        if line.standing.leader is None and aim.need is None:
            worth, lost = _at_the_start(position, number, aim)
            banked = line.points if turn.end == "bank" else None
            lost += _given_away(aim, line.taken_over, position.steps_at(number), banked)
            record.given_away += lost
            record.luck += line.points - line.penalty - worth + lost
    return found


@dataclass(frozen=True)
class GameFigures:
    players: dict[str, PlayerFigures]  # by name, in the order of their numbers
    faces: Fairness
    camera: CameraFigures
    zonk: str  # the game's word for one


def game_figures(position: Position) -> GameFigures:
    players = {position.name(player): figures for player, figures in enumerate(player_figures(position))}
    return GameFigures(players, fairness(position), camera_figures(position), position.rules.words.zonk)

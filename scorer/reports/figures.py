"""Who was lucky, and who played well."""

from dataclasses import dataclass

from scorer.game.position import Position
from scorer.reports.camera_record import CameraFigures, camera_figures
from scorer.reports.choices import reviewed
from scorer.reports.fairness import Fairness, fairness
from scorer.reports.highlights import TurnPoints, best_turns, lost_in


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
        summed = PlayerFigures(**{name: value + vars(other)[name] for name, value in vars(self).items()})
        summed.best_turn = max(self.best_turn, other.best_turn)
        summed.biggest_loss = max(self.biggest_loss, other.biggest_loss)
        return summed


def player_figures(position: Position) -> list[PlayerFigures]:
    """Returns each player's figures. Turns that are played for the win add no luck or skill."""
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
            record.biggest_loss = max(record.biggest_loss, lost_in(position, number))
        if review := reviewed(position, number):
            lost = sum(choice.cost for choice in review.choices)
            record.given_away += lost
            record.luck += line.points - line.penalty - review.worth + lost
    return found


@dataclass(frozen=True)
class GameFigures:
    players: dict[str, PlayerFigures]  # by name, in the order of their numbers
    best_turns: dict[str, list[TurnPoints]]  # by name too
    faces: Fairness
    camera: CameraFigures
    zonk: str  # the game's word for one


def game_figures(position: Position) -> GameFigures:
    players = {position.name(player): figures for player, figures in enumerate(player_figures(position))}
    best = {name: best_turns(position, player) for player, name in enumerate(position.names)}
    return GameFigures(players, best, fairness(position), camera_figures(position), position.rules.words.zonk)

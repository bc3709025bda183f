"""Changes at the table: who sits there, in what order, whose turn it is, and whether the game goes on."""

from scorer.game import moves, roll_off, seating
from scorer.game.game import Game
from scorer.game.position import Position
from scorer.play import subjects
from scorer.play.action import Change
from scorer.repairs import turns


def _present(position: Position) -> list[int]:
    return position.roster.present(len(position.turns))


class SetCurrent(Change, frozen=True, tag="set_current"):
    player: int
    may_follow = True

    def subject(self, game: Game) -> object:
        return subjects.whose_turn(game.position)

    def changed(self, position: Position) -> tuple[Position, str]:
        return turns.set_current(position, self.player), f"It is {position.name(self.player)}'s turn."


class Join(Change, frozen=True, tag="join"):
    name: str
    may_follow = True

    def subject(self, game: Game) -> object:
        return _present(game.position)

    def changed(self, position: Position) -> tuple[Position, str]:
        return seating.join(position, self.name), f"{self.name.strip()} joined."


class Leave(Change, frozen=True, tag="leave"):
    player: int
    bank: bool = True  # first, if it is their turn and they may
    may_follow, is_play = True, True

    def subject(self, game: Game) -> object:
        position = game.position
        return _present(position), self.player == position.current and position.bankable

    def changed(self, position: Position) -> tuple[Position, str]:
        name, gone = position.name(self.player), seating.leave(position, self.player)
        if self.player != position.current or not position.throws:
            return gone, f"{name} left."
        if not self.bank or position.why_no_bank:
            return gone, f"{name} left without the {position.bankable:,} at stake."
        banked = moves.bank(position)
        note = f"{name} banked {banked.lines[-1].points:,} and left."
        return banked if banked.is_over else seating.leave(banked, self.player), note


class Rename(Change, frozen=True, tag="rename"):
    player: int
    name: str
    may_follow = True

    def subject(self, game: Game) -> object:
        return [each.name for each in game.position.roster.players[self.player : self.player + 1]]

    def changed(self, position: Position) -> tuple[Position, str]:
        after = seating.rename(position, self.player, self.name)
        return after, f"{position.name(self.player)} is now called {self.name.strip()}."


class Reorder(Change, frozen=True, tag="reorder"):
    seats: list[int]

    def subject(self, game: Game) -> object:
        return game.position.roster.seats

    def changed(self, position: Position) -> tuple[Position, str]:
        after = seating.reorder(position, tuple(self.seats))
        return after, f"New seats: {', '.join(map(position.name, self.seats))}."


class RenameHits(Change, frozen=True, tag="rename_hits"):
    unit: str
    title: str
    may_follow = True

    def subject(self, game: Game) -> object:
        return game.position.roster.hit_unit, game.position.roster.king_title

    def changed(self, position: Position) -> tuple[Position, str]:
        after = seating.rename_hits(position, self.unit, self.title)
        return after, f"The words are now {self.unit.strip()} and {self.title.strip()}."


class SkipRollOff(Change, frozen=True, tag="skip_roll_off"):
    may_follow, is_play = True, True

    def subject(self, game: Game) -> object:
        return subjects.next_throw(game.position)

    def changed(self, position: Position) -> tuple[Position, str]:
        return roll_off.skip_roll_off(position), "The roll-off was skipped."


class EndGame(Change, frozen=True, tag="end_game"):
    noun, is_play = "ending", True

    def subject(self, game: Game) -> object:
        return game.position.is_over, [score.total for score in game.position.standing.scores]

    def changed(self, position: Position) -> tuple[Position, str]:
        return moves.end_game(position), "The table ended the game."

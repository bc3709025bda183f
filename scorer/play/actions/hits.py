"""Taking, passing and giving hits. Each player's have their own lane, so they race with nothing else."""

from typing import cast

from msgspec.structs import replace

from scorer.game.game import Game
from scorer.game.log import Event, HitOperation
from scorer.play.action import MOVES, Action, lane_of_hits
from scorer.play.actions.throwing import Bank
from scorer.play.outcomes import Outcome


class HitAction(Action, frozen=True):
    player: int
    may_follow, is_play = True, True

    @property
    def lane(self) -> str:
        return lane_of_hits(self.player)

    def subject(self, game: Game) -> object:
        return [account.version for account in game.hits.accounts[self.player : self.player + 1]]

    def _event(self, game: Game, now: float) -> Event:
        return game.hits.event_for(game.position, cast(HitOperation, self.kind()), self.player, now)

    def apply(self, game: Game, now: float) -> Outcome:
        return Outcome((), game).then(self._event(game, now))


class TakeHit(HitAction, frozen=True, tag="take_hit"):
    bank: bool = False  # the hit is one that stopping now would earn, so this is a bank first

    @property
    def lane(self) -> str:
        return MOVES if self.bank else super().lane

    def subject(self, game: Game) -> object:
        return Bank().subject(game) if self.bank else super().subject(game)

    def apply(self, game: Game, now: float) -> Outcome:
        outcome = Bank().apply(game, now) if self.bank else Outcome((), game)
        return outcome.then(replace(self._event(outcome.game, now), with_bank=self.bank))


class PassHit(HitAction, frozen=True, tag="pass_hit"):
    pass


class SettleHits(HitAction, frozen=True, tag="settle_hits"):
    """All that a player owes, at once."""

    def subject(self, game: Game) -> object:
        seated = range(len(game.position.roster.players))
        return super().subject(game), game.hits_owed(self.player) if self.player in seated else None


class GiveHit(HitAction, frozen=True, tag="give_hit"):
    pass


class UndoHit(HitAction, frozen=True, tag="undo_hit"):
    is_play = False

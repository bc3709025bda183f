"""Hits given, taken and passed, and the winner's reign.

The hits that a player has earned follow from the standings. What they did about them is kept here, as entries
in an account for each player, so a correction changes what is owed and never what was taken.
"""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, cast

from scorer.errors import Illegal
from scorer.game.log import Event, HitOperation
from scorer.game.position import Position
from scorer.game.standings import replaced

REIGN_SECONDS = 30 * 60
_COLUMNS = {"give_hit": "given", "take_hit": "taken", "pass_hit": "passed", "settle_hits": "cleared"}


def counted(count: int, unit: str) -> str:
    """Returns "3 hits". A table's own word may be in any language, so only ours is given a plural."""
    if unit != "hit":
        return f"{count:,} × {unit}"
    return "1 hit" if count == 1 else f"{count:,} hits"


class HitEntry(NamedTuple):
    step: HitOperation
    player: int
    note: str
    version: int  # of the game, when it was made or undone
    with_bank: bool
    hits: int  # how many it was for


@dataclass(frozen=True, slots=True)
class HitAccount:
    """One player's hits, as the sums of their entries."""

    carried: int = 0  # from the game before
    given: int = 0
    taken: int = 0
    passed: int = 0
    cleared: int = 0  # by settling all that were owed
    version: int = 0  # of the game, at the last entry
    last: HitEntry | None = None  # that still stands
    before: "HitAccount | None" = field(default=None, compare=False, repr=False)  # what an undo goes back to

    def after(self, entry: HitEntry) -> "HitAccount":
        if entry.step == "undo_hit":
            return replace(self.before or self, version=entry.version)
        column = _COLUMNS[entry.step]
        counted = {column: getattr(self, column) + entry.hits}
        return replace(self, version=entry.version, last=entry, before=self, **counted)

    @property
    def settled(self) -> int:
        """How many earned hits are accounted for. After a correction, that may be more than were earned."""
        return self.taken + self.passed + self.cleared - self.given - self.carried

    def owed(self, earned: int) -> int:
        return max(0, earned - self.settled)


@dataclass(frozen=True, slots=True)
class Undone:
    """A stack of entries that can still be redone, linked so that an undo does not copy it."""

    entry: HitEntry
    below: "Undone | None" = field(compare=False, repr=False)


@dataclass(frozen=True)
class Hits:
    accounts: tuple[HitAccount, ...]  # for each player
    crowned_at: float = 0.0
    undone: Undone | None = None

    def _entered(self, event: Event, version: int) -> "Hits":
        own = self.accounts[event.player]
        entry = HitEntry(
            cast(HitOperation, event.step), event.player, event.note, version, event.with_bank, event.count
        )
        undone = None
        if entry.step == "undo_hit" and own.last:
            undone = Undone(own.last._replace(version=version), self.undone)
        elif event.kind == "redo" and self.undone:
            entry, undone = entry._replace(note=self.undone.entry.note), self.undone.below
        return Hits(replaced(self.accounts, event.player, own.after(entry)), self.crowned_at, undone)

    def after(self, event: Event, version: int, players_before: int, players: int) -> "Hits":
        """Returns the hits after any event, given how many players the roster had before and after it."""
        if event.is_about_hits:
            if not 0 <= event.player < players:
                raise ValueError("a hit is for an unknown player")
            return self._entered(event, version)
        if event.step != "edit":
            return self
        accounts = self.accounts
        if players > players_before:
            # A newcomer does not inherit the account of one whose joining was undone.
            accounts = accounts[:players_before] + (HitAccount(),) * (players - players_before)
        return Hits(accounts, event.at if event.crowns else self.crowned_at)

    def owed(self, position: Position, player: int) -> int:
        """Returns what a player owes. That is 0 while hits are off, though they are kept for later."""
        earned = position.standing.scores[player].hits_earned
        return 0 if position.rules.hits == "off" else self.accounts[player].owed(earned)

    def reign_left(self, position: Position, now: float) -> float:
        """Returns the seconds for which the winner may still give hits."""
        if position.winner is None or position.rules.hits == "off":
            return 0.0
        return min(REIGN_SECONDS, max(0.0, self.crowned_at + REIGN_SECONDS - now))

    def event_for(self, position: Position, step: HitOperation, player: int, now: float) -> Event:
        """Returns the event that makes an entry. Raises `Illegal` if it is not allowed."""
        name, unit = position.name(player), position.roster.hit_unit
        if position.rules.hits == "off":
            raise Illegal("This game is played without that option.")
        if step == "give_hit":
            if not self.reign_left(position, now):
                title = position.roster.king_title
                raise Illegal(f"Only {title} hands them out, for 30 minutes after winning.")
            note = f"{name} was given one {unit}."
        elif step == "undo_hit":
            if not self.accounts[player].before:
                raise Illegal(f"{name} has no {unit} tap to undo.")
            note = f"{name}'s last {unit} tap was undone."
        elif not (owed := self.owed(position, player)):
            raise Illegal(f"{name} has no {unit} due.")
        elif step == "settle_hits":
            return Event(step, step, f"{name} settled {counted(owed, unit)}.", now, player=player, count=owed)
        else:
            note = f"{name} {'took' if step == 'take_hit' else 'passed on'} one {unit}."
        return Event(step, step, note, now, player=player)

"""Players arriving, leaving, changing names and changing seats."""

from collections.abc import Sequence

from msgspec.structs import replace

from scorer.errors import Illegal, Malformed
from scorer.game.moves import pass_dice
from scorer.game.position import Position
from scorer.game.records import Player, Roster
from scorer.game.standings import replaced
from scorer.rules.settings import Rules
from scorer.text import checked_name

MOST_PLAYERS = 10
MOST_EVER_SEATED = 30


def _check_distinct(names: Sequence[str]) -> None:
    folded = [name.casefold() for name in names]
    for name, key in zip(names, folded, strict=True):
        if folded.count(key) > 1:
            raise Malformed(f"Two players are called {name}. Give one of them another name.")


def first_roster(rules: Rules, names: Sequence[str], roll_off: bool) -> Roster:
    if not 1 <= len(names) <= MOST_PLAYERS:
        raise Malformed(f"A game has 1 to {MOST_PLAYERS} players, not {len(names)}.")
    names = [checked_name(name) for name in names]
    _check_distinct(names)
    players, seats = tuple(map(Player, names)), tuple(range(len(names)))
    return Roster(
        players, seats, rules.hit_unit, rules.king_title, () if roll_off and len(names) > 1 else None
    )


def _reseated(position: Position, players: tuple[Player, ...], seats: tuple[int, ...]) -> Position:
    if position.standing.over:
        raise Illegal("The game is over. Change the players for the rematch instead.")
    roster = position.roster
    # An unfinished roll-off starts again, among those who are there now.
    roll_off = () if roster.roll_off is not None and not position.turns else None
    return position.with_roster(replace(roster, players=players, seats=seats, roll_off=roll_off))


def join(position: Position, name: str) -> Position:
    """A newcomer takes the last seat. Someone who left gets their seat and their score back."""
    roster, name, number = position.roster, checked_name(name), position.turn_number
    if len(roster.after(None, number)) >= MOST_PLAYERS or len(roster.players) >= MOST_EVER_SEATED:
        raise Illegal(f"The table is full: a game has at most {MOST_PLAYERS} players.")
    for index, player in enumerate(roster.players):
        if player.left is not None and player.name.casefold() == name.casefold():
            return _reseated(
                position, replaced(roster.players, index, replace(player, left=None)), roster.seats
            )
    _check_distinct([*(player.name for player in roster.players), name])
    return _reseated(position, (*roster.players, Player(name, number)), (*roster.seats, len(roster.players)))


def leave(position: Position, player: int) -> Position:
    name, roster = position.name(player), position.roster
    present = roster.after(None, position.turn_number)
    if player not in present:
        raise Illegal(f"{name} has already left.")
    if len(present) == 1:
        raise Illegal(f"{name} is the last player, and cannot leave.")
    if player == position.current:
        if position.throws:
            position = pass_dice(position)
        else:
            position = position.rewritten(position.turn_number, len(position.turns), [])
        if position.standing.over:
            return position
    gone = replace(roster.players[player], left=position.turn_number)
    return _reseated(position, replaced(roster.players, player, gone), roster.seats)


def reorder(position: Position, seats: tuple[int, ...]) -> Position:
    if sorted(seats) != sorted(position.roster.seats):
        raise Illegal("The new order must name every player once.")
    if position.to_beat is not None:
        raise Illegal("Seats stay as they are in the final round.")
    if position.turns and position.current is not None:
        position = position.with_turn(position.turn)
    return _reseated(position, position.roster.players, seats)


def rename(position: Position, player: int, name: str) -> Position:
    position.check_player(player)
    roster = position.roster
    players = replaced(roster.players, player, replace(roster.players[player], name=checked_name(name)))
    _check_distinct([each.name for each in players])
    return position.with_roster(replace(roster, players=players))


def rename_hits(position: Position, unit: str, title: str) -> Position:
    if position.rules.hits == "off":
        raise Illegal("This game is played without that option.")
    unit, title = checked_name(unit, "The unit"), checked_name(title, "The title")
    return position.with_roster(replace(position.roster, hit_unit=unit, king_title=title))

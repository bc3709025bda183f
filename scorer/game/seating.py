"""Players arriving, leaving, changing names and changing seats."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from scorer.errors import Illegal, Malformed
from scorer.game.moves import pass_dice
from scorer.game.position import Position
from scorer.game.records import Player, Roster, Seating
from scorer.game.standings import replaced
from scorer.rules.settings import Rules
from scorer.text import as_read, checked_name

MOST_PLAYERS = 10
MOST_EVER_SEATED = 30


def _check_distinct(names: Sequence[str]) -> None:
    folded = [as_read(name) for name in names]
    for name, key in zip(names, folded, strict=True):
        if folded.count(key) > 1:
            raise Malformed(f"Two players are called {name}. Give one of them another name.")


def _new_roster(names: Sequence[str], seats: Iterable[int], words: Rules | Roster, roll_off: bool) -> Roster:
    players, thrown_off = tuple(map(Player, names)), () if roll_off and len(names) > 1 else None
    return Roster(players, tuple(seats), words.hit_unit, words.king_title, thrown_off, ruled_from=0)


def first_roster(rules: Rules, names: Sequence[str], roll_off: bool) -> Roster:
    if not 1 <= len(names) <= MOST_PLAYERS:
        raise Malformed(f"A game has 1 to {MOST_PLAYERS} players, not {len(names)}.")
    names = [checked_name(name) for name in names]
    _check_distinct(names)
    return _new_roster(names, range(len(names)), rules, roll_off)


def roster_for_rematch(position: Position, starter: int | None) -> Roster:
    """Returns a new roster of those still at the table.

    Without a `starter`, they begin as the rules say. With one, everybody keeps their neighbours, and the
    order of their numbers.
    """
    roster = position.roster
    seated = roster.present(len(position.turns))
    if starter is None:
        names = [position.name(player) for player in seated]
        return _new_roster(names, range(len(names)), roster, position.rules.roll_off)
    if starter not in seated:
        raise Illegal(f"{position.name(starter)} has left the table.")
    numbers, first = sorted(seated), seated.index(starter)
    seats = (numbers.index(player) for player in seated[first:] + seated[:first])
    return _new_roster([position.name(player) for player in numbers], seats, roster, roll_off=False)


def _reseated(position: Position, roster: Roster) -> Position:
    if position.standing.over:
        raise Illegal("The game is over. Change the players for the rematch instead.")
    # An unfinished roll-off starts again, among those who are there now.
    roll_off = () if roster.roll_off is not None and not position.turns else None
    return position.with_roster(replace(roster, roll_off=roll_off))


def _with_player(roster: Roster, index: int, player: Player) -> Roster:
    return replace(roster, players=replaced(roster.players, index, player))


def join(position: Position, name: str) -> Position:
    """Seats a newcomer last. Someone who left gets their seat and their score back."""
    roster, name, number = position.roster, checked_name(name), position.turn_number
    if sum(player.left is None for player in roster.players) >= MOST_PLAYERS:
        raise Illegal(f"The table is full: a game has at most {MOST_PLAYERS} players.")
    for index, player in enumerate(roster.players):
        if player.left is not None and as_read(player.name) == as_read(name):
            away = (*player.away, (player.left, number)) if player.left < number else player.away
            return _reseated(position, _with_player(roster, index, replace(player, left=None, away=away)))
    if len(roster.players) >= MOST_EVER_SEATED:
        raise Illegal(
            f"The table is full: {MOST_EVER_SEATED} players have sat at it. Only they can come back."
        )
    _check_distinct([*(player.name for player in roster.players), name])
    newcomer, players = len(roster.players), (*roster.players, Player(name, number))
    earlier = tuple(Seating(each.until, (*each.seats, newcomer)) for each in roster.earlier)
    return _reseated(
        position, replace(roster, players=players, seats=(*roster.seats, newcomer), earlier=earlier)
    )


def leave(position: Position, player: int) -> Position:
    """Takes a player off the table. In their own turn, whatever is at stake is lost."""
    name, present = position.name(player), position.roster.present(len(position.turns))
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
    gone = replace(position.roster.players[player], left=position.turn_number)
    return _reseated(position, _with_player(position.roster, player, gone))


def reorder(position: Position, seats: tuple[int, ...]) -> Position:
    """Changes the seats. The player on turn stays so, and the round still reaches everybody once."""
    roster, until = position.roster, position.turn_number + 1
    if sorted(seats) != sorted(roster.seats):
        raise Illegal("The new order must name every player once.")
    if position.to_beat is not None:
        raise Illegal("Seats stay as they are in the final round.")
    earlier = roster.earlier
    if position.turns:
        earlier = (
            *(each for each in earlier if each.until < until),
            Seating(until, roster.seats_at(until - 1)),
        )
    return _reseated(position, replace(roster, seats=seats, earlier=earlier))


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

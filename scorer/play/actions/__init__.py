"""Everything that can be asked of a game. Each class with a `tag` in these modules is an action."""

import operator
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any

import msgspec

from scorer.errors import Malformed
from scorer.game.game import Game
from scorer.play.action import Action, digest
from scorer.play.actions import agreements, hits, repairs, seats, throwing, undoing
from scorer.play.actions.throwing import Answer, Bank
from scorer.text import why_invalid

__all__ = ["ACTIONS", "Answer", "Bank", "about", "actions_in", "blank", "noun_for", "parse_action"]


def _abstract_parts(action: type[Action]) -> list[str]:
    """Returns the abstract methods that a class has left out. A msgspec struct does not check that itself."""
    parts = {name: getattr(action, name) for name in dir(action) if not name.startswith("_")}
    return [name for name, part in parts.items() if getattr(part, "__isabstractmethod__", False)]


def actions_in(*modules: object) -> Iterator[type[Action]]:
    """Yields the tagged actions in some modules. One that lacks a part stops the program from starting."""
    for module in modules:
        for action in vars(module).values():
            if isinstance(action, type) and issubclass(action, Action) and action.kind() != action.__name__:
                if lacking := _abstract_parts(action):
                    raise TypeError(f"The action {action.__name__} lacks {', '.join(lacking)}.")
                yield action


ACTIONS = {each.kind(): each for each in actions_in(throwing, undoing, repairs, seats, agreements, hits)}
_NOUNS = {"seen": "sighting", "photo": "throw", "taught": "answer"} | {
    kind: action.noun for kind, action in ACTIONS.items()
}
_ANY_ACTION: Any = reduce(operator.or_, ACTIONS.values())
_REQUIRED = {
    kind: [field.name for field in msgspec.structs.fields(action) if field.required]
    for kind, action in ACTIONS.items()
}


def parse_action(fields: Mapping[str, object]) -> Action:
    """Returns the action that the API's JSON stands for. Raises `Malformed`."""
    try:
        action: Action = msgspec.convert(fields, _ANY_ACTION)
    except (msgspec.ValidationError, UnicodeError) as error:
        known = ACTIONS[kind].__struct_encode_fields__ if (kind := str(fields.get("type"))) in ACTIONS else ()
        raise Malformed(f"That is not an action: {why_invalid(error, known)}") from None
    return action


def blank(kind: str, fields: Mapping[str, object]) -> Action:
    """Returns an action as its form has it before it is sent. What is still to be typed or tapped is None."""
    given: dict[str, Any] = {**dict.fromkeys(_REQUIRED[kind]), **fields}
    return ACTIONS[kind](**given)


def about(game: Game, kind: str, fields: Mapping[str, object]) -> str:
    """Returns what a form sends as `about`, for an action of this type with these fields."""
    return digest(blank(kind, fields).subject(game))


def noun_for(kind: str) -> str:
    """Returns one word for an event of this kind, which is an action's type or one of the camera's."""
    return _NOUNS.get(kind, Action.noun)

"""The CSS classes that give players their colours on a page."""

from collections.abc import Sequence

from jinja2 import pass_context
from jinja2.runtime import Context

from web.live.dashboard import dashboard


def colours(names: Sequence[str], id: str = "") -> dict[str, str]:
    """Returns a class for each of those who are shown together, so that no two have the same."""
    chosen = dashboard().table_of(id).regulars.colours_of(names)
    return {name: f"colour{number}" for name, number in zip(names, chosen, strict=True)}


def own_colour(name: str) -> str:
    """Returns the class of the colour that a player has when shown alone."""
    return colours([name])[name]


@pass_context
def colour(page: Context, player: int) -> str:
    """Returns the class of a player in the page's game."""
    names = page["game"].position.names
    return colours(names, page["id"])[names[player]]

"""The games that come built in. Each is a house-rules file that states what differs from Zonk."""

import tomllib
from importlib.resources import files

from scorer.rules.settings import Rules

# What tells each from the others, for somebody who is choosing one. In the order of the home page.
TAGLINES = {
    "zonk": "The party game for adults",
    "5000": "The family game, with The Big One",
    "farkle": "As the boxed game has it",
    "10000": "Needs 1,000 to get on the board",
    "zilch": "Three zilches running cost 500",
    "kingdom-come": "The video game's tavern dice",
    "wimpout": "Flashes, the Sun and last licks",
}
PRESETS = {
    name: Rules(**tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text(encoding="utf-8")))
    for name in TAGLINES
}
ZONK, FIVE_THOUSAND, FARKLE, TEN_THOUSAND, ZILCH, KINGDOM_COME, WIMPOUT = PRESETS.values()
# House rules could have the other presets' names before those came, so they still can.
RESERVED_NAMES = ("zonk", "5000")

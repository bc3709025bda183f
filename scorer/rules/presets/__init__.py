"""The games that come built in. Each is a house-rules file that states what differs from Zonk."""

import tomllib
from importlib.resources import files

from scorer.rules.settings import Rules

# In the order of the home page.
PRESETS = {
    name: Rules(**tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text(encoding="utf-8")))
    for name in ("zonk", "5000", "farkle", "zilch", "wimpout")
}
ZONK, FIVE_THOUSAND, FARKLE, ZILCH, WIMPOUT = PRESETS.values()
# House rules could have the other presets' names before those came, so they still can.
RESERVED_NAMES = ("zonk", "5000")

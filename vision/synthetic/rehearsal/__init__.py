"""Whole games of dice, rendered with real physics, each with the truth of what was thrown.

`games` plays a seed: a `night` in a living room, where each player has habits of their own, or a `film`, with
one habit for the whole table in steady light. `players` and `night_players` act the game out on a `stage`,
which a `webcam` films. A seed always gives the same game, filmed or not. Hands are jointed capsules, so the
films show how dice are handled, and not how skin looks. Lengths are centimetres.

It needs MuJoCo. Filming also needs ffmpeg and, on Linux, OSMesa.
"""

__all__: list[str] = []

"""From one picture to the dice in it.

The `finder` proposes places, and the face reader in `faces` looks at each. `search` runs the two at several
scales. `context` picks the candidates among those faces, and `plane` fits the table to them. `judging` then
makes dice of them, with `chances` for their values, `marks` for faces without pips, and `doubts` for the
words. `reader` is the way in, and `reading` is what comes out.
"""

__all__: list[str] = []

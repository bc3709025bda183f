"""Renders scenes and rehearses whole games, for training and tests. The product runs without them.

`scenes` makes a labelled picture. It draws `dice`, `clutter` and `table_tops`, has `staging` lay them out,
the `tracer` shade them, and `exposure` turn the light into a JPEG. `pairs` paints the hand finder's
thumbnails, and `rehearsal` films whole games.

The bare numbers here are the ranges that things are drawn from, chosen by eye to be wider than a real
table's. Everything is seeded, so drawing one more random number changes every picture after it.
"""

__all__: list[str] = []

"""From footage to throws, in two halves.

The `observer` turns each frame into an `observation`, which has no pixels: it uses `motion`, `background`,
`incremental` and `reconcile`. The `detector` turns observations into `reports`: it uses `tracks`, the
`ledger`, `features`, the `classifier` and `arms`. `footage` joins the two where there is no game.
"""

__all__: list[str] = []

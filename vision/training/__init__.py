"""Trains the networks on renders, and fits the two files of regression weights.

`python -m vision.training --help` is the way in, and `rounds` is the whole run. Each network has a module
named after its task, which makes a random batch and returns its loss. `tasks` lists them, and `trainer` runs
one. `chances_fit` and `ledger_fit` fit the regressions, and `validation` and `ledger_score` measure the
results.
"""

__all__: list[str] = []

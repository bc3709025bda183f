"""Comparing an answer with that of a release."""


def within(old, new):
    """An answer may gain fields, and nothing else."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and within(old[key], new[key]) for key in old)
    if isinstance(old, list):
        return isinstance(new, list) and len(old) == len(new) and all(map(within, old, new))
    return old == new


def lasting(state):
    """What still holds of a stored state.

    Before format 3, the throws behind a question were not on the sheet. Opening the game puts them there.
    """
    if not state["question"] or "questions" in state:
        return state
    return {name: state[name] for name in ("id", "players", "seats", "phase")}

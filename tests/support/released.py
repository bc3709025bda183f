"""Comparing an answer with that of a release."""


def within(old, new):
    """An answer may gain fields, and nothing else."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and within(old[key], new[key]) for key in old)
    if isinstance(old, list):
        return isinstance(new, list) and len(old) == len(new) and all(map(within, old, new))
    return old == new


def lasting(state):
    """A stored state without what the referee says anew: a question's words, and whether it bars Bank."""
    if not state["question"]:
        return state
    turn = {key: value for key, value in state["turn"].items() if key != "can_bank"}
    return state | {"question": {"dice": state["question"]["dice"]}, "turn": turn}

"""A game's rules in words, and the form that changes them while it is played."""

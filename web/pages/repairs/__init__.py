"""Putting a turn right: saying what happened, and seeing what follows before it is applied."""

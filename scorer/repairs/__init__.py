"""Putting right what is already on the score sheet."""

__all__: list[str] = []

"""The server, and who may reach it."""

__all__: list[str] = []

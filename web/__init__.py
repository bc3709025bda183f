"""The application: storage, the live table, the pages and the `zonkcam` command.

Scripts use the command and the HTTP API. Nothing here is a public Python name.
"""

__all__: list[str] = []

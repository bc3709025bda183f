"""The server, and who may reach it.

`server` runs uvicorn, which gives each request to the middleware in `long_poll`. That does all waiting on the
event loop, and then calls Flask on a thread from one of the `pools`. Within Flask, `access` checks the
request before any view sees it.
"""

__all__: list[str] = []

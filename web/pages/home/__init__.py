"""The home page: starting, resuming, importing and deleting games."""

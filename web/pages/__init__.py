"""The dashboard's screens, a package for each.

A screen has one name in three places. `web/pages/NAME/` has its blueprint in `routes.py`, and in `view.py`
whatever its templates should not have to work out. `web/templates/NAME/` has its templates, and
`web/static/NAME/` its scripts and styles. What several screens use is under `shared` in each place.

The server draws every page, and every form works without JavaScript. `web/app.py` finds each `routes.py` by
itself, and a contract in `pyproject.toml` says which screen may import which.
"""

"""The app without a server."""

from flask.testing import FlaskClient

from tests.support.api import Api
from web.app import create_app


class Client(FlaskClient, Api):
    def __init__(self, dashboard):
        app = create_app(dashboard)
        app.testing = True
        super().__init__(app, app.response_class)

    def call(self, path, body=None):
        response = self.get(path) if body is None else self.post(path, json=body)
        return response.status_code, response.json


def every_route(app, id):
    """The method and path of each route, with its blanks filled in."""
    blanks = {"id": id, "number": 0, "name": "picture", "purpose": "screen", "filename": "shared/base.css"}
    blanks |= {"day": "2025-06-14"}
    for rule in app.url_map.iter_rules():
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield method, rule.build({name: blanks[name] for name in rule.arguments})[1]

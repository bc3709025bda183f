"""The app without a server."""

from flask.testing import FlaskClient

from tests.support.running import as_action
from web.app import create_app


class Client(FlaskClient):
    def __init__(self, house):
        app = create_app(house)
        app.testing = True
        super().__init__(app, app.response_class)

    def new_game(self, rules="zonk", players=("Ann", "Bo"), **options):
        return self.post("/api/games", json={"rules": rules, "players": players, "options": options}).json[
            "id"
        ]

    def act(self, id, *moves):
        for move in moves:
            response = self.post(f"/api/games/{id}/actions", json=as_action(move))
            assert response.status_code == 200, response.json
        return response.json

    def state(self, id):
        return self.get(f"/api/games/{id}").json


def every_route(app, id):
    """The method and path of each route, with its blanks filled in."""
    blanks = {"id": id, "number": 0, "name": "picture", "purpose": "screen", "filename": "base.css"}
    for rule in app.url_map.iter_rules():
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield method, rule.build({name: blanks[name] for name in rule.arguments})[1]

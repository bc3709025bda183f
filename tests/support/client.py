"""The app without a server."""

from collections.abc import Mapping

from flask.testing import FlaskClient
from jinja2 import Undefined
from jinja2.utils import missing

from tests.support.api import Api
from web.app import create_app


class _NoMissingAttributes(Undefined):
    """Fails where a template reads an attribute that an object lacks, which Jinja would draw as nothing.

    Templates do rely on variables that a page is not given, and on keys that a form lacks.
    """

    def __init__(self, hint=None, obj=missing, name=None, **others):
        is_attribute = obj is not missing and isinstance(name, str) and not isinstance(obj, Mapping)
        assert not is_attribute, f"a template reads .{name}, which {type(obj).__name__} lacks"
        super().__init__(hint, obj, name, **others)


class Client(FlaskClient, Api):
    def __init__(self, dashboard):
        app = create_app(dashboard)
        app.testing = True
        app.jinja_env.undefined = _NoMissingAttributes
        super().__init__(app, app.response_class)

    def call(self, path, body=None):
        response = self.get(path) if body is None else self.post(path, json=body)
        return response.status_code, response.json


def every_route(app, id):
    """Yields the method and path of each route, with its blanks filled in."""
    blanks = {"id": id, "number": 0, "name": "picture", "purpose": "screen", "filename": "shared/base.css"}
    blanks |= {"day": "2025-06-14"}
    for rule in app.url_map.iter_rules():
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield method, rule.build({name: blanks[name] for name in rule.arguments})[1]

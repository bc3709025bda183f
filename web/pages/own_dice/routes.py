from flask import Blueprint, abort, flash, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorer.referee.asking import named
from scorer.text import parse_number
from web.live.dashboard import dashboard
from web.live.teaching import teach_face
from web.pages.shared.idempotency import idempotent
from web.pages.shared.navigation import redirect_back
from web.storage.faces import name_of

blueprint = Blueprint("own_dice", __name__)
blueprint.add_app_template_filter(name_of, "face_name")


def _as_picture(crops: list[bytes]) -> Response:
    """Returns the first of these crops, or refuses if there is none."""
    if not crops:
        abort(404, "There is no such face.")
    return Response(crops[0], mimetype="image/png")


@blueprint.get("/games/<id>/face.png")
def asked_about(id: str) -> Response:
    """Returns the crop of the unknown face that a question is about."""
    position = dashboard().table_of(id).games[id].position
    seen = named(position, request.args.get("question"))
    return _as_picture([] if seen is None else [die.crop for die in position.sightings[seen].unknown])


@blueprint.post("/games/<id>/face")
@idempotent
def teach(id: str) -> ResponseReturnValue:
    """Answers "What is this face worth?" with a value, or with "none" for something that is no die."""
    typed = request.form.get("value", "")
    value = None if typed == "none" else parse_number(typed, "A face's value")
    teach_face(dashboard().table_of(id), id, request.form.get("question", ""), value)
    return redirect_back()


@blueprint.get("/camera/faces/<name>.png")
def learned(name: str) -> Response:
    """Returns a learned face's crop."""
    return _as_picture([face.crop for face in dashboard().table.faces.now if name_of(face) == name])


@blueprint.post("/camera/faces/forget")
def forget() -> Response:
    """Forgets one learned face, or "all"."""
    name = request.form.get("face")
    dashboard().table.faces.change(
        lambda faces: [face for face in faces if name not in ("all", name_of(face))]
    )
    flash("Every learned face is forgotten." if name == "all" else "That face is forgotten.")
    return redirect_back()

"""Filmed dice with other faces than pips."""

from itertools import chain

from tests.support.filmer import Filmer
from vision.images import as_jpeg


def filmer(faces="symbols"):
    """The same set of dice each time."""
    return Filmer(3, fps=15, size=(800, 450), kind="white", felt=True, faces=faces)


def photos_of(*throws, faces="symbols"):
    film, photos = filmer(faces), []
    for values in throws:
        *_, frame = chain(film.throw(values), film.wait(0.3))
        photos.append(as_jpeg(frame.picture, quality=92))
        list(film.pick_up(aside_too=True))
    return photos

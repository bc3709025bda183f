"""The base of every record that is stored. A record may only gain fields, and their defaults never change."""

from msgspec import Struct


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass

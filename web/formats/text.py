"""Files as editors save them."""

import json

from scorer.errors import Malformed


def text_of(data: bytes) -> str:
    """Decodes UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. Raises `Malformed`."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise Malformed("The file is not UTF-8 text. Save it again with the encoding UTF-8.") from None

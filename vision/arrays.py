"""Names for the arrays that vision passes around."""

from typing import Any

from numpy.typing import NDArray

# OpenCV's stubs do not keep the element type, so these names say what the types cannot.
Picture = NDArray[Any]  # rows x columns x BGR, 8 bits
Floats = NDArray[Any]

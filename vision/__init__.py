"""Pixels to dice. Nothing here knows the rules of a game."""

import os

# OpenCV reads these when it is first imported. Its own logs would show a stream's password.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
# ONNX Runtime reads this on import. Without it, it reports to Microsoft and stores a device id.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

from vision.images import ImageError, load_image
from vision.reader.reader import read_dice
from vision.reader.reading import Die, Reading

__all__ = ["Die", "ImageError", "Reading", "load_image", "read_dice"]

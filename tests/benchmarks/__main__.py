"""`python -m tests.benchmarks [NAME...]`: each figure beside a baseline from the same run."""

import importlib
import platform
import sys

import cv2

NAMES = (
    "reader",
    "camera",
    "memory",
    "games",
    "rehearsal",
    "decisions",
    "coach",
    "server",
    "uploads",
    "records",
    "long_game",
    "exports",
    "kills",
)

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"There is no benchmark called {', '.join(unknown)}. Choose from {', '.join(NAMES)}.")
    cv2.setNumThreads(1)
    print(f"{platform.platform()}, Python {platform.python_version()}, OpenCV {cv2.__version__}")
    for name in sys.argv[1:] or NAMES:
        print(f"\n{name}")
        importlib.import_module(f"tests.benchmarks.{name}").run()

"""Runs the trained networks."""

from pathlib import Path

import onnxruntime

from vision.arrays import Floats

WEIGHTS = Path(__file__).parent / "weights"


class Network:
    """One ONNX file, run on one thread. Calling it with a batch returns each of its outputs."""

    def __init__(self, file: Path) -> None:
        onnxruntime.disable_telemetry_events()  # Windows has a channel of its own
        options = onnxruntime.SessionOptions()
        # The networks are small: a second thread costs more CPU than it saves time.
        options.intra_op_num_threads = 1
        # Pictures come in every size, and a memory plan would be kept for each.
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(file.read_bytes(), options, ["CPUExecutionProvider"])

    def __call__(self, batch: Floats) -> list[Floats]:
        return list(self._session.run(None, {"input": batch}))

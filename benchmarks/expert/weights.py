"""Turns networks of floats into the file of 16-bit weights that ships, and back."""

import numpy as np

from pycards.bots import _expert

from .learner import OUTPUT
from .native import ROOT, ROWS, Floats

SHIPPED = ROOT / "pycards" / "bots" / _expert.WEIGHTS_FILE

LARGEST = 2**15 - 1


def as_text(networks: dict[str, Floats], command: str) -> str:
    """A C initializer, which csrc/engine/expert.c includes and pycards/bots/_expert.py parses."""
    lines = [f"/* The expert's weights, as `{command}` wrote them. */"]
    for name, weights in networks.items():
        for row_name, row in zip(ROWS, _whole_numbers(weights), strict=True):
            lines.append(f"[{name}][{row_name}] = {{{', '.join(map(str, row))}}},")
    return "\n".join(lines) + "\n"


def _whole_numbers(weights: Floats) -> list[list[int]]:
    """Scaling the inputs' rows alike, or the output's, keeps the asks in the same order."""
    rows: list[list[int]] = []
    for layer in weights[:OUTPUT], weights[OUTPUT:]:
        scaled = layer.astype(np.float64) * LARGEST / np.abs(layer).max()
        rows += np.rint(scaled).astype(int).tolist()
    return rows


def shipped(name: str) -> Floats:
    network = _expert.shipped_rows(name)
    weights = np.array([network[row] for row in ROWS], np.float32)
    return weights / np.float32(LARGEST)

"""Errors as a fit reports them, and worked out apart from it."""

import re

import numpy as np


def reported_errors(text):
    """By area before and after, then by corner before and after."""
    line = re.search(r"Error .*", text)[0]
    return [float(number) for number in re.findall(r"\d+\.\d\d", line)[:4]]


def corner_error(colors, target):
    """Both are lists of colours by record. The target's records are compared."""
    ours, theirs = (np.concatenate([side[key] for key in target]) for side in (colors, target))
    steps = [(ours >> shift & 255) - (theirs >> shift & 255) for shift in (0, 8, 16)]
    return float(np.sqrt(np.mean(np.square(steps))))

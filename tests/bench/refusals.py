"""Times each refusal in the tests of the limits, which hold it to 256 MB, and prints JSON."""

import contextlib
import json
import sys
import time

import pytest

from support import command

untimed_refusal = command.refusal
seconds = []


def timed_refusal(*arguments, **options):
    start = time.perf_counter()
    message = untimed_refusal(*arguments, **options)
    seconds.append(time.perf_counter() - start)
    return message


command.refusal = timed_refusal
with contextlib.redirect_stdout(sys.stderr):
    failed = pytest.main(["tests/command/test_limits.py"])
print(json.dumps(seconds))
sys.exit(failed)

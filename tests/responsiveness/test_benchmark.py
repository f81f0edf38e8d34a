"""The benchmark runs and counts. Its speeds are not judged here."""

import json
import subprocess
import sys

import pytest


@pytest.mark.slow
def test_it_times_the_taps_and_frames_of_a_trick():
    command = [sys.executable, "-m", "tests.responsiveness", "--json", "--tricks=1", "--slowdown=1"]
    figures = json.loads(subprocess.check_output(command, timeout=300))
    # A pass and a card, each selected and confirmed.
    assert figures["taps"] >= 4
    assert figures["trick_frames"] > figures["trick_long_frames"]
    assert figures["trick_longest_frame_ms"] > 0

"""The sounds as samples. Nothing here can say that they are pleasant."""

from pathlib import Path

import numpy as np
import pytest

from tests.harness.node import run_script

PHRASES = {"won", "lost"}


@pytest.fixture(scope="module")
def rendered():
    found = run_script(Path(__file__).with_name("samples.js"), None)
    return found["rate"], {name: np.array(track, float) for name, track in found["tracks"].items()}


def spectrum(track, rate):
    size = 1 << 18
    return np.fft.rfftfreq(size, 1 / rate), abs(np.fft.rfft(track, size)) ** 2


def test_each_is_short_and_neither_clips_nor_ends_in_a_click(rendered):
    rate, tracks = rendered
    for name, track in tracks.items():
        assert len(track) / rate <= (2.5 if name in PHRASES else 1.3), name
        assert 0.1 < abs(track).max() < 0.8, name
        assert abs(track[-20:]).max() < 0.005, name
        assert abs(track.mean()) < 0.01, name


def test_each_can_be_heard_on_a_phones_speaker(rendered):
    rate, tracks = rendered
    for name, track in tracks.items():
        hz, power = spectrum(track, rate)
        assert power[(hz > 400) & (hz < 8000)].sum() / power.sum() > 0.2, name


def test_a_trump_lands_harder_than_a_plain_card(rendered):
    _, tracks = rendered
    assert (tracks["slap"] ** 2).sum() > 2 * (tracks["card"] ** 2).sum()


def test_a_win_ends_on_the_tonics_octave_in_tune(rendered):
    rate, tracks = rendered
    ending = tracks["won"][int(1.3 * rate) :]
    hz, power = spectrum(ending, rate)
    near = (hz > 520) & (hz < 660)
    assert hz[near][power[near].argmax()] == pytest.approx(587.3, rel=0.005)

import numpy as np
import pytest

from xling.analyses.induce import common_vectors
from xling.analyses.induce.common_vectors import english_vectors
from xling.errors import InputError
from xling.models.encoder import Encoder
from xling.provenance import Citation

with np.load(common_vectors.PATH) as arrays:
    REVISIONS = [name.removesuffix(".codes") for name in arrays if name.endswith(".codes")]


class Recording(Encoder):
    def __init__(self, revision):
        self.citation, self.asked = Citation("recording", revision), []

    def compute(self, texts):
        self.asked += texts
        yield texts, np.eye(768)[[0] * len(texts)]


@pytest.mark.parametrize("revision", REVISIONS)
def test_only_uncommon_words_are_encoded_and_the_common_keep_their_meaning(own_home, revision):
    encoder = Recording(revision)
    happy, odd, joyful, car, vehicle = english_vectors(encoder, ["happy", "zzyx", "joyful", "car", "vehicle"])
    assert encoder.asked == ["zzyx"]
    assert odd[0] == 1
    assert np.linalg.norm([happy, car], axis=1) == pytest.approx(1, abs=1e-5)
    assert min(happy @ joyful, car @ vehicle) > max(happy @ car, joyful @ vehicle) + 0.1


def test_another_revision_encodes_every_word(own_home):
    encoder = Recording("another")
    english_vectors(encoder, ["happy", "zzyx"])
    assert encoder.asked == ["happy", "zzyx"]


def test_a_newer_format_is_refused(tmp_path, monkeypatch):
    np.savez(tmp_path / "newer.npz", format=99)
    monkeypatch.setattr(common_vectors, "PATH", tmp_path / "newer.npz")
    with pytest.raises(InputError, match="format 99"):
        common_vectors._stored.__wrapped__()

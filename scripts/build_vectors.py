"""Compute the shipped vectors of common English words: python -m scripts.build_vectors

It needs the models extra.
"""

import numpy as np

from xling.analyses.induce.common_vectors import FORMAT, LEVELS, PATH
from xling.analyses.induce.methods import MULTILINGUAL
from xling.models.encoder import load_encoder
from xling.translation import table
from xling.writing import write_whole

_WORDS, _AXES = 24_000, 192
_STEP = 0.335
"""In standard deviations: the even step with which 16 levels fit a normal variable best (Max 1960)."""


def compressed(vectors: np.ndarray) -> dict[str, np.ndarray]:
    """Each vector's levels on the principal axes, with what turns them into a vector again."""
    mean = vectors.mean(axis=0)
    centred = vectors - mean
    axes = np.linalg.eigh(centred.T @ centred)[1][:, -_AXES:].T
    coordinates = centred @ axes.T
    steps, middle = _STEP * coordinates.std(axis=0), (LEVELS - 1) / 2
    high, low = np.hsplit(np.rint(coordinates / steps + middle).clip(0, LEVELS - 1).astype(np.uint8), 2)
    axes = (steps[:, None] * axes).astype(np.float16)
    origin = mean - middle * axes.sum(axis=0, dtype=np.float32)
    return {"codes": high * LEVELS + low, "axes": axes, "origin": origin}


def main() -> None:
    headwords = table.headwords("en").query("frequency > 0 and not inflected").index
    # Dictionaries of ratings seldom list adverbs.
    is_adverb = headwords.str.endswith("ly") & headwords.str.removesuffix("ly").isin(headwords)
    words = headwords[~is_adverb][:_WORDS].tolist()
    arrays = {
        f"{encoder.citation.checksum}.{part}": array
        for encoder in map(load_encoder, MULTILINGUAL)
        for part, array in compressed(encoder.encode(words)).items()
    }
    with write_whole(PATH) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, format=FORMAT, words=words, **arrays)
    print(f"Wrote {PATH} ({PATH.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    main()

"""The two ways from words to features and a learner: kernel ridge on encoders, and Emo2Val."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from xling.analyses.induce.common_vectors import english_vectors
from xling.analyses.induce.folds import Learner, Training
from xling.analyses.induce.kernel import KernelRidge
from xling.analyses.induce.translations import Translations, WithTranslations, weighted_translations
from xling.errors import InputError, require
from xling.formats.tables.cells import TableLike
from xling.languages.records import language
from xling.models.encoder import DEFAULT_MODEL, Encoder, load_encoder, unit
from xling.provenance import Citation
from xling.translation import table

ModelLike = str | Path | Encoder
ModelsLike = ModelLike | Sequence[ModelLike] | None

MULTILINGUAL = (DEFAULT_MODEL, "sentence-transformers/paraphrase-multilingual-mpnet-base-v2")
_ENGLISH_ONLY = "sentence-transformers/all-mpnet-base-v2"


@dataclass(frozen=True, eq=False)
class Method:
    name: str
    citations: list[Citation]
    learner: Learner
    training: Training
    words: list[str]
    """The listed words that it can score."""
    features: np.ndarray
    report: dict[str, Any] = field(default_factory=dict)
    translator: Citation | None = None


def kernel_ridge(training: Training, words: list[str], lang: str, model: ModelsLike, seed: int) -> Method:
    encoders = _encoders(model, {lang, *training.words.unique("lang")})
    parts = [_training_vectors(encoder, training) for encoder in encoders]
    features = np.hstack([_vectors(encoder, words, lang) for encoder in encoders])
    trained = np.hstack(parts)
    learner = KernelRidge(trained, [part.shape[1] for part in parts], seed)
    method = Method("kernel-ridge", [item.citation for item in encoders], learner, training, words, features)
    # With ratings in the words' own language, the intervals are calibrated on the words' own vectors.
    other, *more = training.words.unique("lang")
    if more or not table.covers((lang, other)):
        return method
    rated = training.words.get_level_values("word")
    found = weighted_translations(words, lang, other, rated)
    if found.empty:
        return method
    unrated = pd.Index(found["translation"].unique()).difference(rated)
    cells = found["word"], rated.append(unrated).get_indexer(found["translation"])
    weights = sparse.csr_array(
        (found["weight"].to_numpy(np.float32), cells), (len(words), len(rated) + len(unrated))
    )
    vectors = trained[:0]
    if len(unrated):
        vectors = np.hstack([_vectors(encoder, unrated.tolist(), other) for encoder in encoders])
    translations = (
        Translations(trained, weights[:, : len(rated)]),
        Translations(vectors, weights[:, len(rated) :]),
    )
    return replace(
        method,
        learner=WithTranslations(learner, features, *translations),
        features=np.arange(len(words)),
        translator=table.citation(),
    )


def emo2val_from_seeds(
    training: Training,
    words: list[str],
    lang: str,
    model: ModelsLike,
    seeds: TableLike,
    encoding: str | None,
    seed: int,
) -> Method:
    require("sklearn", "models")
    from xling.analyses.induce.emo2val import emotion_scores, read_seeds

    citation, rows = read_seeds(seeds, encoding)
    encoders = _encoders(model, {lang, *training.words.unique("lang")})
    seed_vectors = np.hstack([_vectors(encoder, rows.word.tolist(), lang) for encoder in encoders])
    trained, listed = (
        emotion_scores(unit(np.hstack(parts)), seed_vectors, rows.emotion.tolist()).to_numpy()
        for parts in (
            [_training_vectors(encoder, training) for encoder in encoders],
            [_vectors(encoder, words, lang) for encoder in encoders],
        )
    )
    return _emo2val(
        [citation, *(encoder.citation for encoder in encoders)], training, trained, words, listed, seed
    )


def emo2val_from_scores(
    training: Training, words: list[str], lang: str, scores: TableLike, encoding: str | None, seed: int
) -> Method:
    require("sklearn", "models")
    from xling.analyses.induce.emo2val import read_emotion_scores

    citation, rows = read_emotion_scores(scores, encoding)
    if not (words := [word for word in words if word in rows.index]):
        raise InputError(
            f"None of the words has emotion scores in {citation.name}. Give a table that has them."
        )
    training = training.only(training.words.isin([(lang, word) for word in rows.index]))
    trained = rows.loc[training.words.get_level_values("word")].to_numpy()
    return _emo2val([citation], training, trained, words, rows.loc[words].to_numpy(), seed)


def _emo2val(
    citations: list[Citation],
    training: Training,
    trained: np.ndarray,
    words: list[str],
    listed: np.ndarray,
    seed: int,
) -> Method:
    from xling.analyses.induce import emo2val

    lead = training.ratings["valence"].iloc[:, 0]
    arousal = training.ratings.get("arousal", pd.DataFrame()).reindex(training.words, columns=[lead.name])
    rated = lead.notna().to_numpy()
    report = emo2val.paper_tests(trained[rated], lead.to_numpy()[rated], arousal.to_numpy()[rated, 0], seed)
    valence = Training(training.words, {"valence": training.ratings["valence"]})
    return Method("emo2val", citations, emo2val.Emo2Val(trained, seed), valence, words, listed, report)


def _encoders(model: ModelsLike, languages: set[str]) -> list[Encoder]:
    default = [*MULTILINGUAL, _ENGLISH_ONLY] if languages == {"en"} else MULTILINGUAL
    named = [model] if isinstance(model, ModelLike) else model or default
    return [load_encoder(name) for name in dict.fromkeys(named)]


def _training_vectors(encoder: Encoder, training: Training) -> np.ndarray:
    by_language = training.words.to_frame(index=False).groupby("lang", sort=False).word
    return np.vstack([_vectors(encoder, words.tolist(), str(lang)) for lang, words in by_language])


def _vectors(encoder: Encoder, words: list[str], lang: str) -> np.ndarray:
    vectors = english_vectors(encoder, words) if lang == "en" else encoder.encode(words)
    if language(lang).capitals_mark_names:
        return vectors
    # Encoders know German nouns with their capital, which normalising has taken off.
    return unit(vectors + encoder.encode([word.capitalize() for word in words]))

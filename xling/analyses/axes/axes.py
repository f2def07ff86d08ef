"""Osgood's Evaluation, Potency and Activity as directions inside a model."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from xling.analyses.axes.directions import RATED_AS, Axis, accuracies, cosines, fit_axes, overall
from xling.analyses.axes.poles import Poles, PolesLike, load_poles
from xling.analyses.axes.result import AxesResult
from xling.analyses.inputs.dictionaries import DictionariesLike, named_dictionaries
from xling.dictionary import Dictionary, catalogue
from xling.errors import InputError
from xling.languages.normaliser import normalise_all
from xling.models.causal import CausalModel, load_model
from xling.models.encoder import Encoder
from xling.provenance import sign
from xling.stats import pearson, spearman

_HUMAN_RATINGS = ("warriner", "kartaslovsent")


def axes(
    *,
    model: str | None = None,
    layer: int | None = None,
    poles: PolesLike = None,
    lang: str | None = None,
    dictionaries: DictionariesLike = None,
    sample: int = 1000,
    seed: int = 0,
) -> AxesResult:
    """Fit affect axes in a model from pole words, and test them on words that they have not seen.

    `model` is a sentence encoder (LaBSE by default) or a causal language model, which is read at `layer`
    (two thirds of the way up by default). `poles` is a table with the columns word, axis, pole (high or
    low) and lang. The axes are fitted on the pole words of `lang` alone.

    In `.axes`, `held_out` and `transfer` are the shares of unseen pole words, in that language and in the
    others, that fall on the right side: 0.5 is chance. Pole words are easy cases, so read `.ratings` too.
    It correlates each axis with the ratings of `sample` random words from each of `dictionaries`.
    """
    if sample < 3:
        raise InputError(f"A sample of {sample} is too small for a correlation. Give 3 or more.")
    pole_words = load_poles(poles, lang)
    rated, notes = _rated(dictionaries)
    return _tested(load_model(model), layer, pole_words, rated, sample, seed, notes)


def _tested(
    loaded: CausalModel | Encoder,
    layer: int | None,
    pole_words: Poles,
    rated: list[Dictionary],
    sample: int,
    seed: int,
    notes: tuple[str, ...],
) -> AxesResult:
    table = pole_words.table
    read, layer = _reader(loaded, layer)
    vectors = read(table.word.tolist())
    fitted = fit_axes(vectors, table, pole_words.lang)
    by_language = accuracies(vectors, table, pole_words.lang)

    agreement = []
    for dictionary in rated:
        ratings = _sampled(dictionary, pole_words, sample, seed)
        agreement += _agreement(dictionary, ratings, read(ratings.index.tolist()), fitted)
    positions = [table.assign(on_axis=name, position=axis.project(vectors)) for name, axis in fitted.items()]
    layers, layer_cosines = _by_layer(loaded, pole_words) if isinstance(loaded, CausalModel) else (None, None)
    return AxesResult(
        axes=overall(by_language),
        cosines=cosines(fitted),
        languages=by_language,
        ratings=pd.DataFrame(
            agreement, columns=["dictionary", "lang", "axis", "dimension", "n", "pearson", "spearman"]
        ),
        layers=layers,
        layer_cosines=layer_cosines,
        positions=pd.concat(positions, ignore_index=True),
        model=loaded.citation.name,
        layer=layer,
        lang=pole_words.lang,
        notes=notes,
        provenance=sign(
            model=loaded,
            layer=layer,
            poles=pole_words,
            lang=pole_words.lang,
            dictionaries=rated,
            sample=sample,
            seed=seed,
        ),
    )


def _reader(
    model: CausalModel | Encoder, layer: int | None
) -> tuple[Callable[[list[str]], np.ndarray], int | None]:
    """A function from words to their vectors, and the layer that it reads."""
    if isinstance(model, CausalModel):
        chosen = model.layer(layer)
        return lambda words: model.activations(words, [chosen])[:, 0], chosen
    if layer is not None:
        raise InputError(
            "--layer needs a causal language model, such as --model HuggingFaceTB/SmolLM2-135M. "
            "A sentence encoder is read at its output."
        )
    return model.encode, None


def _rated(dictionaries: DictionariesLike) -> tuple[list[Dictionary], tuple[str, ...]]:
    """The dictionaries to correlate with, and a note on each default one that is not installed."""
    if named := named_dictionaries(dictionaries):
        return named, ()
    entries = [catalogue.entry(name) for name in _HUMAN_RATINGS]
    return [catalogue.load(entry.name) for entry in entries if entry.file.installed], tuple(
        f"{entry.name} is not installed, so the axes were not tested on its ratings. {entry.how_to_get}"
        for entry in entries
        if not entry.file.installed
    )


def _sampled(dictionary: Dictionary, poles: Poles, size: int, seed: int) -> pd.DataFrame:
    ratings = dictionary.table.drop(normalise_all(poles.table.word.tolist()), errors="ignore")
    return ratings.sample(min(size, len(ratings)), random_state=np.random.default_rng(seed))


def _agreement(
    dictionary: Dictionary, ratings: pd.DataFrame, vectors: np.ndarray, fitted: dict[str, Axis]
) -> list[tuple]:
    """Each axis against each dimension, with the pairs that should agree first."""
    pairs = [(name, dimension) for name in fitted for dimension in ratings]
    rows = []
    for name, dimension in sorted(pairs, key=lambda pair: RATED_AS.get(pair[0]) != pair[1]):
        both = fitted[name].project(vectors), ratings[dimension].to_numpy()
        counted = ratings[dimension].count()
        rows.append(
            (dictionary.name, dictionary.language, name, dimension, counted, pearson(*both), spearman(*both))
        )
    return rows


def _by_layer(model: CausalModel, poles: Poles) -> tuple[pd.DataFrame, pd.DataFrame]:
    layers = model.activations(poles.table.word.tolist(), model.layers).swapaxes(0, 1)

    def stacked(measure: Callable[[np.ndarray], pd.DataFrame]) -> pd.DataFrame:
        tables = {number: measure(layer) for number, layer in enumerate(layers)}
        return pd.concat(tables, names=["layer"]).reset_index("layer").reset_index(drop=True)

    return (
        stacked(lambda layer: overall(accuracies(layer, poles.table, poles.lang))),
        stacked(lambda layer: cosines(fit_axes(layer, poles.table, poles.lang))),
    )

"""Steering: pushing a language model along an affect axis while it writes, and scoring what it wrote."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from xling.analyses.axes.directions import RATED_AS, fit_axes
from xling.analyses.axes.poles import Poles, PolesLike, load_poles
from xling.analyses.inputs.dictionaries import DictionariesLike, check_languages, dictionaries_for
from xling.dictionary import Dictionary
from xling.errors import InputError, unknown
from xling.languages.adapter import adapter
from xling.languages.detection import detect
from xling.languages.normaliser import normalise
from xling.languages.running_text import read_words
from xling.models.causal import CausalModel, load_model
from xling.progress import progress
from xling.provenance import checksum_of, sign
from xling.report.blocks import Plot, Section, Table
from xling.report.cells import cell
from xling.report.result import Result
from xling.stats import t_margin
from xling.wording import counted

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M"
DEFAULT_STRENGTHS = (-2, -1, 0, 1, 2)
_STRONGEST = 100


class SteerResult(Result):
    title = "Steering a language model"

    effects: pd.DataFrame
    """For each dictionary and strength: the texts' mean score, its 95% interval, and their perplexity."""
    texts: pd.DataFrame
    """Each continuation, with its score in the first dictionary."""
    prompt: str
    axis: str
    dimension: str
    model: str
    layer: int

    def summary(self) -> list[str]:
        effects = self.effects[self.effects.dictionary == self.effects.dictionary.iloc[0]]
        ends = effects.iloc[[0, -1]].drop_duplicates("strength")
        scores = " and ".join(f"{cell(end.score)} at strength {end.strength:g}" for end in ends.itertuples())
        scores = scores.replace("-", "−")
        return [
            f"With {self.axis} added to layer {self.layer} of {self.model}, the mean {self.dimension} of its "
            f"texts in {effects.dictionary.iloc[0]} is {scores}.",
            f"Each strength has {counted(len(self.texts) // len(effects), 'model-written text')}. Where "
            "perplexity is far above its value at strength 0, steering has damaged the writing.",
        ]

    def printed_tables(self) -> dict[str, pd.DataFrame]:
        return {"effects": self.effects, "examples": self.texts.drop_duplicates("strength")}

    def sections(self) -> list[Section]:
        from xling.analyses.axes.figures import steering

        caption = (
            "Left: the texts' mean score in each dictionary, with bands for 95% intervals over texts. Right: how odd "
            "the unsteered model finds the texts. " + self.summary()[0]
        )
        effect = Plot("steering", lambda: steering(self.effects, self.dimension), caption)
        examples = self.texts.groupby("strength").head(3)
        return [
            Section(
                "The effect",
                [
                    effect,
                    Table("effects", self.effects, "The texts' mean score for each dictionary and strength."),
                ],
            ),
            Section(
                "The texts",
                [
                    Table("examples", examples, f"The first continuations of “{self.prompt}”."),
                    Table("texts", self.texts, "Every continuation, with its score.", rows=500, folded=True),
                ],
            ),
        ]


def steer(
    prompt: str,
    *,
    axis: str = "evaluation",
    strengths: Sequence[float] | None = None,
    model: str | None = None,
    layer: int | None = None,
    poles: PolesLike = None,
    lang: str | None = None,
    dictionaries: DictionariesLike = None,
    dimension: str | None = None,
    samples: int = 16,
    length: int = 30,
    seed: int = 0,
) -> SteerResult:
    """Let a causal model continue `prompt` with an axis added to one layer, and score the continuations.

    A strength of 1 adds the whole difference between the means of the axis's poles. Each strength gets
    `samples` texts of `length` tokens. They are scored on `dimension`: by default valence for evaluation,
    dominance for potency and arousal for activity.

    In `.effects`, steering works if `score` rises with `strength` beyond the intervals while `perplexity`
    stays near its value at strength 0.
    """
    strengths = DEFAULT_STRENGTHS if strengths is None else strengths
    _check(prompt, strengths, samples, length)
    prompt, strengths, axis = prompt.rstrip(), sorted(set(map(float, strengths))), normalise(axis)
    pole_words = load_poles(poles, lang or detect(prompt, "the prompt"))
    if axis not in set(pole_words.table.axis):
        raise unknown("axis", axis, pole_words.table.axis.unique())
    lang, dimension = pole_words.lang, dimension or RATED_AS.get(axis, "valence")
    check_languages(dictionaries, [lang])
    # The largest dictionary leads, since it leaves the fewest of these short texts without a score.
    scorers = sorted(dictionaries_for(lang, dictionaries, dimension), key=len, reverse=True)
    writer = load_model(model or DEFAULT_MODEL)
    if not isinstance(writer, CausalModel):
        raise InputError(
            f"{writer.citation.name} cannot write. Give a causal model, such as {DEFAULT_MODEL}."
        )
    return _steered(
        prompt, writer, writer.layer(layer), pole_words, axis, scorers, strengths, samples, length, seed
    )


def _steered(
    prompt: str,
    writer: CausalModel,
    layer: int,
    poles: Poles,
    axis: str,
    scorers: Sequence[Dictionary],
    strengths: Sequence[float],
    samples: int,
    length: int,
    seed: int,
) -> SteerResult:
    lang, dimension = poles.lang, scorers[0].dimension
    table = poles.table[(poles.table.axis == axis) & (poles.table.lang == lang)]
    vectors = writer.activations(table.word.tolist(), [layer])[:, 0]
    direction = fit_axes(vectors, table, lang)[axis].direction
    written = [
        text
        for strength in progress("Writing", strengths, unit=" strengths")
        for text in writer.generate(
            prompt, samples=samples, length=length, layer=layer, push=strength * direction, seed=seed
        )
    ]
    texts = pd.DataFrame({"strength": np.repeat(strengths, samples)})
    perplexity = np.exp(texts.assign(loss=writer.surprisals(prompt, written)).groupby("strength").loss.mean())
    scores = {scorer.name: _token_means(written, scorer) for scorer in scorers}
    effects = {name: _effects(texts.assign(score=values), perplexity) for name, values in scores.items()}
    return SteerResult(
        effects=pd.concat(effects, names=["dictionary"]).reset_index(),
        texts=texts.assign(score=scores[scorers[0].name], text=[" ".join(text.split()) for text in written]),
        prompt=prompt,
        axis=axis,
        dimension=dimension,
        model=writer.citation.name,
        layer=layer,
        provenance=sign(
            prompt=checksum_of([prompt])[:8],
            model=writer,
            layer=layer,
            poles=poles,
            axis=axis,
            strengths=strengths,
            dictionaries=scorers,
            dimension=dimension,
            lemmatiser=adapter(lang),
            samples=samples,
            length=length,
            seed=seed,
        ),
    )


def _check(prompt: str, strengths: Sequence[float], samples: int, length: int) -> None:
    if not prompt.strip():
        raise InputError("The prompt is empty. Give the first words of a text.")
    if not len(strengths) or not all(math.fabs(strength) <= _STRONGEST for strength in strengths):
        raise InputError(f"Give one or more strengths between −{_STRONGEST} and {_STRONGEST}, such as 0.5.")
    if samples < 1 or length < 1:
        raise InputError("The number of samples and their length must each be 1 or more.")


def _token_means(texts: list[str], dictionary: Dictionary) -> np.ndarray:
    words = read_words(texts, adapter(dictionary.language), signs=True)
    scores = pd.Series(dictionary.values_at(words.entries(dictionary)))
    return scores.groupby(words.passage).mean().reindex(range(len(texts))).to_numpy()


def _effects(texts: pd.DataFrame, perplexity: pd.Series) -> pd.DataFrame:
    scores = texts.groupby("strength").score
    effects = scores.agg(n="count", score="mean")
    reach = t_margin(scores.sem() ** 2, effects.n - 1)
    # With a few texts, Student's interval would leave the scale.
    low, high = (effects.score - reach).clip(0, 1), (effects.score + reach).clip(0, 1)
    return effects.assign(low=low, high=high, perplexity=perplexity)

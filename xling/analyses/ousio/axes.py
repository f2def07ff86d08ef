"""A dictionary's principal axes, beside the published ones."""

from itertools import combinations

import numpy as np
import pandas as pd

from xling.analyses.inputs.dictionaries import DictionariesLike, named_dictionaries
from xling.analyses.ousio import figures
from xling.analyses.ousio.directions import CONE_DEGREES, Frame, principal_frames
from xling.analyses.ousio.inputs import centred_ratings, lens
from xling.dictionary.dimensions import GAS, PDS, PUBLISHED_GAS, PUBLISHED_PDS, VAD, with_vad
from xling.errors import InputError
from xling.provenance import sign
from xling.report.blocks import Block, Plot, Section, Table
from xling.report.cells import signed
from xling.report.result import Result
from xling.stats import pearson
from xling.wording import counted, listed

_FLATTEST = 1e-9


class Axes(Result):
    title = "The axes of essential meaning"

    axes: pd.DataFrame
    correlations: pd.DataFrame
    dictionary: str
    n: int
    centre: dict[str, float]
    singular_values: np.ndarray
    variance_explained: np.ndarray
    vad_variance_explained: np.ndarray
    gas: np.ndarray
    """The dictionary's own singular vectors, in rows. They are GAS only if `resembles_published`."""
    pds: np.ndarray
    """`gas` with its first two axes turned by 45°."""
    resembles_published: bool
    published_gas: np.ndarray
    published_pds: np.ndarray

    def summary(self) -> list[str]:
        shares = listed([f"{share:.1%}" for share in self.variance_explained])
        values = listed([f"{value:.2f}" for value in self.singular_values])
        pairs = [
            f"{signed(row.pearson, 3)} ({row.first}, {row.second})" for row in self.correlations.itertuples()
        ]
        return [
            self._verdict(),
            f"Over {counted(self.n, 'word')}, the singular values are {values}, which explain {shares} of "
            f"the variance. The ratings correlate at {listed(pairs)}.",
        ]

    def _verdict(self) -> str:
        own = self.axes[: len(GAS)]
        if self.resembles_published:
            return (
                f"The principal axes of {self.dictionary} are the published goodness, aggression and "
                f"structure, to within {own['angle'].max():.1f}°."
            )
        strays = [
            f"{axis.axis} lies {axis.angle:.0f}° from {name}"
            for axis, name in zip(own.itertuples(), GAS, strict=True)
            if not axis.resembles
        ]
        return (
            f"The principal axes of {self.dictionary} do not resemble the published ones: {listed(strays)}. "
            f"Axes more than {CONE_DEGREES:.1f}° away are numbered, not named. --dimension always uses the "
            "published directions."
        )

    def sections(self) -> list[Section]:
        published = pd.DataFrame([*self.published_gas, *self.published_pds[:2]], columns=list(VAD))
        published.insert(0, "axis", [*GAS, *PDS[:2]])
        blocks: list[Block] = [
            Plot(
                "loadings",
                lambda: figures.summaries.loadings(self.axes, self.dictionary),
                "What each principal axis takes from the three ratings, beside the published axes. "
                + self.summary()[0],
            ),
            Table("axes", self.axes, "Principal axes, then the same turned by 45°. Angles are in degrees."),
            Table(
                "published",
                published,
                "The published axes as weights of the three ratings. Every other command uses these.",
            ),
        ]
        correlations = Table(
            "correlations",
            self.correlations,
            "How the three ratings correlate over words. Independent ratings would give 0.",
        )
        return [Section("Axes", blocks), Section("Correlations", [correlations])]


def axes(dictionaries: DictionariesLike = None, *, lang: str | None = None) -> Axes:
    """Find the principal axes of a dictionary's valence, arousal and dominance.

    The dictionary is nrc-vad if that is installed, and otherwise warriner. The rows of `gas` are its singular
    vectors, each pointing the way of the published axis of the same rank. They deserve the names goodness,
    aggression and structure only if `resembles_published`; the `axes` table numbers those that do not.

    >>> result = axes("warriner")
    >>> result.resembles_published, result.axes["axis"].tolist()[:3]
    (False, ['goodness', 'axis 2', 'axis 3'])
    """
    named = [with_vad(dictionary) for dictionary in named_dictionaries(dictionaries)]
    dictionary = lens(named, lang)
    centred = centred_ratings(dictionary)
    if len(centred) <= len(VAD) or centred.std(axis=0).min() < _FLATTEST:
        raise InputError(
            f"Three axes take at least four words, and ratings that vary on each of valence, arousal and "
            f"dominance. {dictionary.name} has {counted(len(centred), 'word')}. Use a fuller dictionary."
        )
    singular_values, principal, rotated = principal_frames(centred)
    table = pd.concat([_rows(principal, "principal", GAS), _rows(rotated, "rotated", PDS)], ignore_index=True)
    correlations = [
        (a, b, pearson(dictionary.ratings[a], dictionary.ratings[b])) for a, b in combinations(VAD, 2)
    ]
    variances = centred.var(axis=0)
    return Axes(
        axes=table,
        correlations=pd.DataFrame(correlations, columns=["first", "second", "pearson"]),
        dictionary=dictionary.name,
        n=len(dictionary),
        centre={name: float(dictionary.ratings[name].mean()) for name in VAD},
        singular_values=singular_values,
        variance_explained=principal.variance_explained,
        vad_variance_explained=variances / variances.sum(),
        gas=principal.loadings,
        pds=rotated.loadings,
        resembles_published=bool(principal.resembles.all()),
        published_gas=PUBLISHED_GAS.copy(),
        published_pds=PUBLISHED_PDS.copy(),
        provenance=sign(dictionary=dictionary),
    )


def _rows(frame: Frame, kind: str, names: tuple[str, ...]) -> pd.DataFrame:
    numbered = "axis {}" if kind == "principal" else "rotated {}"
    labels = [name if frame.resembles[rank] else numbered.format(rank + 1) for rank, name in enumerate(names)]
    return pd.DataFrame(
        {
            "frame": kind,
            "axis": labels,
            **dict(zip(VAD, frame.loadings.T, strict=True)),
            "variance_explained": frame.variance_explained,
            "angle": frame.angles,
            "resembles": frame.resembles,
        }
    )

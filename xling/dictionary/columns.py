"""Which columns of a user's table are the words, the scores and the raters. Only a sole possible reading is taken."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from xling.dictionary.layout import Column, Layout, ReadingOptions
from xling.dictionary.stray_cells import SUMMARY_WORDS, summary_rows
from xling.errors import InputError
from xling.formats.tables import headings
from xling.formats.tables.columns import Columns, narrowed
from xling.formats.tables.table import parsed
from xling.wording import word_set

EMOTIONS = word_set(
    "anger anticipation disgust fear joy sadness surprise trust anxiety shame guilt love "
    "гнев злость ожидание отвращение страх радость грусть печаль удивление доверие тревога стыд"
)
_RESERVED = ("row", "entry", "word", "rater", "category")
_RESPONDENTS = headings.RATER | word_set("name timestamp time email имя фио время")
_DIGIT = re.compile(r"\d")
_FEWEST_NAMED = 3
_NUMBERED = re.compile(r"(.*\D)?\d{1,3}")
_ROUNDED_MEAN = 0.051
_PROPERTIES = word_set(
    "concreteness imageability familiarity aoa age intensity neutral unknown pos neg neu "
    "конкретность образность знакомость интенсивность"
)


def find_layout(table: pd.DataFrame, name: str, options: ReadingOptions) -> Layout:
    """The layout of a table, from what the caller has said and what the headings and cells leave possible."""
    scale, dimension, labels = options.scale, options.dimension, options.labels
    if table.empty:
        raise InputError(f"{name} has no rows below its header.")
    if table.shape[1] < 2:
        raise InputError(
            f"{name} has one column. Part the words from their scores with commas, semicolons or tabs."
        )
    if scale is None or len(scale) != 2:
        raise InputError(
            f"Give the scale of {name} as --scale LO HI, such as --scale 1 9. It is never guessed."
        )
    columns = DictionaryColumns(table, name, sorted(scale))
    further = {key.strip().lower(): value for key, value in (options.also or {}).items()}
    named = {
        key: columns.take(value[0] if isinstance(value, tuple) else value) for key, value in further.items()
    }
    word, score, rater = (
        None if wanted is None else columns.take(wanted)
        for wanted in (options.word, options.score, options.rater)
    )
    raters = columns.named_raters(options.raters) if options.raters else []
    rater = rater or (None if raters else columns.rater())
    if not (score or rater or raters or labels):
        raters = columns.raters(dimension, has_words=bool(word))
    score = score or (
        raters[0] if raters else columns.labelled(labels) if labels else columns.score(dimension)
    )
    category = None if raters else columns.dimension_names(score)
    word = word or columns.word()
    # A total at the foot must not put a column off the scale.
    columns.table = table.drop(index=summary_rows(table[word], table[score]))
    dimensions: dict[str, Column]
    if category:
        dimensions = dict.fromkeys(table[category][table[category] != ""].str.lower(), score)
    else:
        dimensions = {dimension: score, **columns.other_dimensions(dimension, score), **named}
    if reserved := [key for key in dimensions if key in _RESERVED or not key.isidentifier()]:
        raise InputError(f"'{reserved[0]}' cannot name a dimension. Use one word, such as concreteness.")
    return Layout(
        word,
        dimensions,
        tuple(scale),
        {key: value[1:] for key, value in further.items() if isinstance(value, tuple)},
        labels or {},
        rater=rater,
        raters=raters,
        category=category,
        skip_malformed=options.skip_malformed,
    )


def passed_over(table: pd.DataFrame, layout: Layout) -> dict[str, str]:
    """Columns that are named like a dimension and were not taken for it."""
    unused = [
        one
        for one in table.columns
        if one not in (*layout.dimensions.values(), *layout.raters)
        and not headings.says(one, headings.NOT_A_SCORE)
    ]
    return {
        dimension: heading
        for dimension, words in headings.dimension_words(table.columns).items()
        for heading in reversed(unused)
        if dimension not in layout.dimensions
        and headings.says(heading, words)
        and parsed(table[heading]).notna().any()
    }


class DictionaryColumns(Columns):
    def __init__(self, table: pd.DataFrame, name: str, scale: Sequence[float] = (0, 1)) -> None:
        super().__init__(table, name)
        self.scale, self.dimensions = scale, headings.dimension_words(table.columns)

    def word(self) -> str:
        if not self.texts:
            raise InputError(f"{self.name} has no column of words. Name one with --word.")
        return self.sole(self.words(), "words", "Choose one with --word.")

    def possible_scores(self) -> list[str]:
        numeric = [heading for heading in self.numeric if not self.numbers_the_rows(heading)]
        return [heading for heading in numeric if not headings.says(heading, headings.NOT_A_SCORE)]

    def raters(self, dimension: str, has_words: bool) -> list[str]:
        """Take the columns of a sheet with one for each rater, if it is one."""
        numeric = [heading for heading in self.numeric if not self.numbers_the_rows(heading)]
        # A survey's export has a row for each rater, under a heading such as Name or Timestamp.
        if len(numeric) < 2 or (
            not has_words and all(headings.says(one, _RESPONDENTS) for one in self.texts)
        ):
            return []
        other_things = self._other_dimension_words(dimension) | EMOTIONS | {"positive", "negative"}
        return list(map(self.take, _rater_columns(self.table, numeric, other_things - {dimension})))

    def named_raters(self, wanted: Sequence[Column]) -> list[str]:
        if list(wanted) == ["all"] or wanted == "all":
            wanted = self.possible_scores()
        if len(wanted) < 2:
            raise InputError(f"--raters needs two or more columns of {self.name}, with commas between them.")
        return [self.take(column) for column in wanted]

    def dimension_names(self, score: str) -> str | None:
        """The column that says what each row's score measures, where words have a row for each emotion."""
        known = EMOTIONS.union(self.dimensions)
        if headings.says(score, frozenset().union(*self.dimensions.values())):
            return None
        varied = {heading: {cell.lower() for cell in self.free[heading]} for heading in self.texts}
        if any(len(names) == len(self.free[heading]) for heading, names in varied.items()):
            return None
        found = [heading for heading, names in varied.items() if 2 * len(names & known) > len(names) > 1]
        return self.take(found[-1]) if found and len(varied) > 1 else None

    def score(self, dimension: str) -> str:
        own, others = (
            self.dimensions.get(dimension, frozenset({dimension})),
            self._other_dimension_words(dimension),
        )
        possible = [heading for heading in self.possible_scores() if not headings.says(heading, others)]
        if not possible:
            raise self._no_scores(self.numeric, own)
        found = narrowed(possible, lambda heading: headings.says(heading, own))
        # "Mean" is the score, but "Familiarity mean" need not be.
        titled = [one for one in found if headings.says(one, headings.SCORE) and headings.is_familiar(one)]
        if len(titled) == 1 and sum(headings.says(one, headings.SCORE) for one in found) == 1:
            found = titled
        found = narrowed(found, self._mostly_fits)
        return self.sole(found, f"{dimension} scores", f"Choose one with --score.{self._advice(found)}")

    def labelled(self, labels: Mapping[str, float]) -> str:
        known = {label.strip().casefold() for label in labels}
        share = {
            heading: sum(cell.casefold() in known for cell in cells) / len(cells)
            for heading, cells in self.free.items()
        }
        if not any(share.values()):
            raise InputError(f"No column of {self.name} holds the labels {', '.join(labels)}.")
        found = [one for one in share if 2 * share[one] > max(share.values())]
        return self.sole(found, "labels", "Choose one with --score.")

    def other_dimensions(self, dimension: str, score: str) -> dict[str, str]:
        """Valence, arousal and dominance columns that are plainly so named and lie within the same scale."""
        found = {}
        for other, words in self.dimensions.items():
            named = [one for one in self.numeric if headings.says(one, words)]
            named = [one for one in named if not headings.says(one, headings.NOT_A_SCORE)]
            # Beside V.Mean.Sum, A.Mean.Sum is the one among A.Mean.Sum, A.Mean.M and A.Mean.F.
            named = narrowed(named, lambda one: headings.parts(one)[1:] == headings.parts(score)[1:])
            if other != dimension and len(named) == 1 and self._shares_the_scale(named[0]):
                found[other] = self.take(named[0])
        return found

    def _other_dimension_words(self, dimension: str) -> frozenset[str]:
        return frozenset().union(*(words for name, words in self.dimensions.items() if name != dimension))

    def _advice(self, scores: list[str]) -> str:
        """For tables in which choosing one of these columns would be a mistake."""
        if len(scores) > 2:
            return (
                " If each column is a rater, give --raters all. If each is a word, turn the table so "
                "that words are rows."
            )
        if (
            self.table.attrs.get("delimiter") == ","
            and "".join([*scores, *self.free[scores[-1]]]).isdecimal()
        ):
            return " If the second holds the decimals of the first, write decimal points instead."
        return ""

    def _no_scores(self, numeric: list[str], own: frozenset[str]) -> InputError:
        if numeric:
            return InputError(f"Name the scores of {self.name} with --score: {self.listed(numeric)}.")
        heading = min(
            self.free,
            key=lambda one: (
                not headings.says(one, own | headings.SCORE),
                not _DIGIT.search(self.free[one][0]),
                len(set(self.free[one])),
            ),
        )
        cells = self.table[heading][self.table[heading] != ""]
        cells = cells[parsed(cells).isna()]
        return InputError(
            f"{self.name} has no column of numbers: row {cells.index[0]} has '{cells.iloc[0][:60]}' "
            f"in column {heading}. Leave one number in each cell or, for labels, give their scores, as in "
            "--labels positive=1,neutral=0,negative=-1."
        )

    def _mostly_fits(self, heading: str) -> bool:
        """One bad value must not hand the choice to another column: it is reported instead."""
        return self._share_within(heading) >= 0.5

    def _shares_the_scale(self, heading: str) -> bool:
        """Arousal from 0 to 3 lies within a scale from -3 to 3, but was not rated on it."""
        lowest = parsed(self.table[heading]).min()
        return self._share_within(heading) == 1 and (self.scale[0] >= 0 or lowest < 0)

    def _share_within(self, heading: str) -> float:
        return float(parsed(self.table[heading]).dropna().between(*self.scale).mean())


def _rater_columns(table: pd.DataFrame, numeric: Sequence[str], other_things: frozenset[str]) -> list[str]:
    """Those of the `numeric` columns that are plainly raters: by their headings, or as whole numbers under names.

    No rater is headed with one of `other_things`, such as arousal or anger.
    """
    values = pd.DataFrame({heading: parsed(table[heading]) for heading in numeric})
    possible = [heading for heading in numeric if not headings.says(heading, other_things | _PROPERTIES)]
    found = [heading for heading in possible if not _is_summary(values, heading)]
    titled = [heading for heading in found if headings.says(heading, headings.RATER)]
    numbered = [heading for heading in found if _NUMBERED.fullmatch(heading) and not heading.isdecimal()]
    if len(titled) > 1:
        found = titled
    elif len(numbered) > 1 and len({tuple(headings.parts(heading)) for heading in numbered}) == 1:
        found = numbered
    else:
        found = [heading for heading in found if not _names_a_score(heading)]
        if not _look_like_answers(values[found]):
            return []
    scores = [heading for heading in possible if heading not in found and _names_a_score(heading)]
    # A score that is not their mean shows that the columns are something else.
    gaps = [(values[heading] - values[found].mean(axis="columns")).abs().median() for heading in scores]
    return found if min(gaps, default=0) <= _ROUNDED_MEAN else []


def _names_a_score(heading: str) -> bool:
    is_score = headings.says(heading, headings.SCORE | headings.DIMENSIONS["valence"] - {"val"} | {"m"})
    return is_score and not headings.says(heading, headings.NOT_A_SCORE)


def _is_summary(values: pd.DataFrame, heading: str) -> bool:
    """Whether a column is a mean, a count or the like. Max is a rater unless he gives the highest of every row."""
    if heading.lower() == "max":
        others = values.drop(columns=[name for name in values if headings.says(name, SUMMARY_WORDS)])
        return bool((values[heading] == others.max(axis="columns")).all())
    return headings.says(heading, SUMMARY_WORDS | headings.NOT_A_SCORE)


def _look_like_answers(values: pd.DataFrame) -> bool:
    """People answer in whole numbers. Counts of votes are whole too, but have one sum in every row."""
    answers = values.to_numpy()
    is_whole = bool((answers[~np.isnan(answers)] % 1 == 0).all())
    return values.shape[1] >= _FEWEST_NAMED and is_whole and values.sum(axis="columns").nunique() > 1

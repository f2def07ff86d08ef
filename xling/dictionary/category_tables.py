"""Reading words and their categories: LIWC's .dic, and long or wide tables.

Each reader gives a row for each entry and category, and an empty category for a word that is in none.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import pandas as pd

from xling.dictionary.columns import EMOTIONS, DictionaryColumns
from xling.dictionary.layout import ReadingOptions
from xling.errors import InputError
from xling.formats.files import File
from xling.formats.tables import headings
from xling.formats.tables.header import holding
from xling.formats.tables.numerals import MISSING
from xling.formats.tables.table import under_headings
from xling.wording import listed, word_set

_CATEGORY = word_set(
    "category categories emotion emotions affect class theme topic категория категории эмоция"
)
_POLARITIES = word_set("positive negative neutral")
_YES = word_set("1 1.0 1,0 x х + ✓ true yes y да истина")
_NO = word_set("0 0.0 0,0 false no n нет ложь") | {cell.lower() for cell in MISSING}
_MOSTLY_MARKS = 0.75
_BETWEEN_CATEGORIES = re.compile(r"\s*[,;|]\s*")

_DIC_OPENING = re.compile(rb"\W*%\W*\d")
_DIC_CATEGORY = re.compile(r"(\d+)\s+(.+?)(?:\s+\(.*\))?")
_DIC_CONDITION = re.compile(r"(?<=\s)(?:<[^<>]*>|\([\d ]+\))\d+(?:/|(?=\s|$))")
"""LIWC2007's `<of>131/125` gives one category beside certain words, and another everywhere else."""


def is_dic(file: File) -> bool:
    return file.suffix == ".dic" or bool(_DIC_OPENING.match(file.content))


def dic_rows(file: File, skip_malformed: bool) -> pd.DataFrame:
    """The entries of a file that numbers its categories between two lines of %, and then lists its words."""
    lines = [(row, line.strip()) for row, line in enumerate(file.text().split("\n"), 1) if line.strip()]
    fences = [place for place, (_, line) in enumerate(lines) if line == "%"]
    if len(fences) < 2:
        raise InputError(
            f"{file.name} is not in LIWC's format, which lists the categories between two lines of %."
        )
    names = {}
    for row, line in lines[fences[0] + 1 : fences[1]]:
        match = _DIC_CATEGORY.fullmatch(" ".join(line.split()))
        if not match or match[1].lstrip("0") in names:
            raise InputError(
                f"{file.name}, line {row}: '{line[:60]}' is not a new number with a category's name."
            )
        names[match[1].lstrip("0")] = match[2]
    found, malformed = [], []
    for row, line in lines[fences[1] + 1 :]:
        entry, numbers = _dic_entry(_DIC_CONDITION.sub("", line))
        if all(number.lstrip("0") in names for number in numbers):
            found += [(row, entry, names[number.lstrip("0")]) for number in numbers] or [(row, entry, "")]
        elif skip_malformed:
            malformed.append(row)
        else:
            raise InputError(
                f"{file.name}, line {row}: '{line[:60]}' has a category that is not listed at the top. "
                "Correct it, or leave out such lines with --skip-malformed."
            )
    rows = _rows(found, names.values(), "the lines below the second %")
    rows.attrs["malformed"] = tuple(malformed)
    return rows


def _dic_entry(line: str) -> tuple[str, list[str]]:
    """An entry and its category numbers. Where spaces part them, a phrase ends at the first number."""
    entry, tab, rest = line.partition("\t")
    if tab:
        return entry.strip(), rest.split()
    fields = line.split()
    end = next((place for place in range(1, len(fields)) if fields[place].isdecimal()), len(fields))
    return " ".join(fields[:end]), fields[end:]


def category_rows(cells: pd.DataFrame, name: str, options: ReadingOptions) -> pd.DataFrame | None:
    """The words and categories of a table, or None if it holds ratings."""
    if options.labels or options.also or options.rater or options.raters or cells.shape[1] < 2:
        return None
    table = under_headings(cells, name, holding(options.columns))
    # Marks are no numbers, so nothing else shows that the row above them is a header.
    headed = (
        under_headings(cells, name, header=True)
        if table.columns[0].isdecimal() and all(cells.iloc[0, 1:])
        else table
    )
    is_titled = any(heading.lower() in _CATEGORY | headings.WORD for heading in headed.columns)
    if (is_titled or len(_flags(headed)) > len(_flags(table))) and not any(
        map(str.isdecimal, headed.columns[1:])
    ):
        table = headed
    if table.empty:
        return None
    columns = DictionaryColumns(table, name)
    word, label = (columns.take(wanted) if wanted else None for wanted in (options.word, options.category))
    if columns.rater():
        return None
    flags = [heading for heading in _flags(table) if heading in columns.free]
    has_categories = _mostly_emotions(columns.numeric) or any(
        _is_category(table, one) for one in columns.texts
    )
    if not options.scale and (flags or label or has_categories):
        _refuse_stray_marks(columns, flags)
    scores = [heading for heading in columns.possible_scores() if heading not in flags]
    if len(flags) > 1 and not label:
        is_rated = options.score or (options.scale and scores) or any(map(_names_ratings, flags))
        return None if is_rated else _wide(table, word or _word(columns, flags, options.lang), flags)
    if scores and not label:
        return None
    texts = [heading for heading in columns.texts if heading not in flags]
    if not (flags or word or label or options.scale) and _holds_lists(table, headed, texts):
        return _lists(headed)
    labels = [label] if label else _label_columns(table, texts, has_word=bool(word))
    if not (labels or flags):
        return None
    word = word or _word(columns, [*flags, *labels], options.lang)
    is_crossed = bool(labels and flags) and _is_crossed(table, word, labels[0])
    if (
        label
        or is_crossed
        or (labels and not options.scale and (not flags or _is_category(table, labels[0])))
    ):
        return _long(table, word, labels, flags[0] if flags else None)
    if options.scale or not flags or _names_ratings(flags[0]):
        return None
    return _wide(table, word, flags)


def _word(columns: DictionaryColumns, taken: list[str], lang: str | None) -> str:
    """The column of words. A translated EmoLex has one for English and one for the other language."""
    for heading in taken:
        columns.free.pop(heading, None)
    own = [heading for heading in columns.texts if lang and headings.language_in(heading) == lang]
    return own[0] if len(own) == 1 else columns.word()


def _flags(table: pd.DataFrame) -> list[str]:
    """The columns that say only yes or no. The General Inquirer says yes by repeating the heading."""
    return [
        heading
        for heading in table.columns
        if {cell.lower() for cell in set(table[heading].tolist())} <= _YES | _NO | {heading.lower()}
    ]


def _refuse_stray_marks(columns: DictionaryColumns, flags: list[str]) -> None:
    """One slip would otherwise hide a whole column of marks."""
    for heading in (heading for heading in columns.free if heading not in flags):
        cells = columns.table[heading][columns.table[heading] != ""]
        strays = cells[~cells.str.lower().isin(_YES | _NO)]
        if 0 < len(strays) <= (1 - _MOSTLY_MARKS) * len(cells):
            raise InputError(
                f"{columns.name}, row {strays.index[0]}: '{strays.iloc[0][:60]}' in column {heading} is neither 1 "
                "nor 0. Correct it or, if the column holds ratings, give their --scale."
            )


def _names_ratings(heading: str) -> bool:
    rated = headings.SCORE | headings.RATER | headings.DIMENSIONS["valence"]
    return len(headings.parts(heading)) < 3 and (
        headings.says(heading, rated) or len(heading.strip("0123456789")) < 2
    )


def _is_category(table: pd.DataFrame, heading: str) -> bool:
    return headings.says(heading, _CATEGORY) or _mostly_emotions(table[heading].tolist())


def _mostly_emotions(cells: Sequence[str]) -> bool:
    known = EMOTIONS | _POLARITIES
    names = {cell.lower() for cell in cells if cell}
    return 2 * len(names & known) > len(names)


def _label_columns(table: pd.DataFrame, texts: list[str], has_word: bool) -> list[str]:
    """Those that plainly hold categories, or else the least varied and those that share its values."""
    if len(texts) < (1 if has_word else 2):
        return []
    texts = [heading for heading in texts if heading.lower() not in headings.WORD | headings.REMARK]
    if not has_word and texts[:1] == [table.columns[0]] and not headings.says(texts[0], _CATEGORY):
        texts = texts[1:] or texts
    values = {heading: set(table[heading].tolist()) - {""} for heading in texts}
    if plain := [heading for heading in texts if _is_category(table, heading)]:
        return plain
    fewest = min(values.values(), key=len, default=set())
    return [heading for heading in texts if values[heading] & fewest]


def _is_crossed(table: pd.DataFrame, word: str, label: str) -> bool:
    """Whether words have a row for each of several labels, which are not numbered as raters are."""
    words = table[word].nunique()
    is_numbered = table[label].str.contains(r"\d").all()
    return not is_numbered and 2 * len(table.drop_duplicates([word, label])) >= 3 * words


def _holds_lists(table: pd.DataFrame, headed: pd.DataFrame, texts: list[str]) -> bool:
    """Whether each column lists the words of the category that heads it."""
    names = list(headed.columns)
    if (
        len(texts) < table.shape[1]
        or any(map(str.isdecimal, names))
        or any(headings.says(name, headings.WORD | _CATEGORY) for name in names)
    ):
        return False
    if any(headed[name][headed[name] != ""].duplicated().mean() > 0.1 for name in names):
        return False
    return _mostly_emotions(names) or (len(headed) > 1 and (headed.iloc[-1] == "").any())


def _lists(table: pd.DataFrame) -> pd.DataFrame:
    found = [(row, entry, name) for name in table.columns for row, entry in table[name].items() if entry]
    return _rows(found, table.columns, "a column of words for each category")


def _wide(table: pd.DataFrame, word: str, flags: list[str]) -> pd.DataFrame:
    found = []
    for row, entry, *marks in table[[word, *flags]].itertuples():
        marked = [name for name, mark in zip(flags, marks, strict=True) if mark.lower() not in _NO]
        found += [(row, entry, name) for name in marked or [""]]
    return _rows(found, flags, f"column '{word}' and a column for each category")


def _long(table: pd.DataFrame, word: str, labels: list[str], flag: str | None) -> pd.DataFrame:
    marks = table[flag].tolist() if flag else ["1"] * len(table)
    found, names = [], []
    for (row, entry, *cells), mark in zip(table[[word, *labels]].itertuples(), marks, strict=True):
        named = [name for cell in cells for name in _BETWEEN_CATEGORIES.split(cell) if name]
        names += named
        found += [(row, entry, name) for name in (named if named and mark.lower() not in _NO else [""])]
    columns = listed([f"'{heading}'" for heading in (word, *labels, *filter(None, [flag]))])
    return _rows(found, names, f"columns {columns}")


def _rows(found: Sequence[tuple[int, str, str]], names: Iterable[str], place: str) -> pd.DataFrame:
    """Joy, JOY and "joy." are one category, spelt the shortest way. `attrs` has the `categories` and their `place`."""
    spelt: dict[str, str] = {}
    for name in dict.fromkeys(names):
        spelt[_key(name)] = min(spelt.get(_key(name), name), name, key=lambda one: len(one.encode()))
    rows = pd.DataFrame(
        [(row, entry, spelt.get(_key(name), "")) for row, entry, name in found],
        columns=["row", "entry", "category"],
        dtype=object,
    ).drop_duplicates(["entry", "category"])
    rows.attrs = {"categories": tuple(spelt.values()), "place": place}
    return rows


def _key(category: str) -> str:
    return unicodedata.normalize("NFKC", category).casefold().removesuffix(".")

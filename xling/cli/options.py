"""Options that several commands share, so that each has one name and one meaning."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from xling.cli.clashes import Written

COMPARE_LANGUAGES = "Compare the positivity of languages"
AUDIT_DICTIONARIES = "Audit and manage dictionaries"
CHECK_TRANSLATIONS = "Check a translation"
BEYOND_VALENCE = "Go beyond dictionary valence"

_OUTPUT = "Output"


class OutputFormat(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"


Format = Annotated[OutputFormat, Option("--format", help="How to print the result.", rich_help_panel=_OUTPUT)]
Report = Annotated[
    Path | None,
    Written(),
    Option(
        "--report", metavar="FILE.html", help="Also write a self-contained page.", rich_help_panel=_OUTPUT
    ),
]
Save = Annotated[
    list[Path] | None,
    Written(),
    Option(
        "--save",
        metavar="PATH",
        help="Also write the data (.csv .tsv .xlsx .json), the main figure (.svg .pdf .png), "
        "or a folder with the page and all its tables and figures. May be repeated.",
        rich_help_panel=_OUTPUT,
    ),
]
Dictionaries = Annotated[
    list[str] | None,
    Option("--dictionary", "-d", metavar="NAME", help="A dictionary to use. May be repeated."),
]
Dimension = Annotated[
    str,
    Option(
        "--dimension",
        metavar="NAME",
        help="valence, arousal, dominance, goodness, aggression, power, danger, structure, or an added column.",
    ),
]
Lang = Annotated[
    str | None, Option("--lang", metavar="CODE", help="The language. Russian and English are detected.")
]
Languages = Annotated[
    tuple[str, str] | None,
    Option("--languages", metavar="A B", help="The two languages. A difference is then A minus B."),
]
Translator = Annotated[
    str | None,
    Option(
        "--translator", metavar="NAME|FILE", help="table, dodds2015, argos, embedding, or a two-column file."
    ),
]
Exclude = Annotated[
    Path | None, Option("--exclude", metavar="FILE", help="Words or pairs of words to drop as mismatches.")
]
Start = Annotated[
    str | None, Option("--start", metavar="CODE", help="The language in which the round trip starts.")
]
Neutral = Annotated[
    tuple[float, float] | None,
    Option("--neutral", metavar="LO HI", help="Drop words whose score lies strictly between LO and HI."),
]
Lemmatiser = Annotated[
    str | None,
    Option(
        "--lemmatiser",
        "--lemmatizer",
        metavar="NAME",
        help="pymorphy3, simplemma, wordnet, spacy[:PIPELINE] or none.",
    ),
]
Preset = Annotated[
    str | None, Option("--preset", metavar="paper", help="Follow Solovyev and Ivleva's procedure exactly.")
]
Encoding = Annotated[
    str | None,
    Option("--encoding", metavar="NAME", help="The files' encoding, such as cp1251. By default, detected."),
]
Model = Annotated[
    str | None,
    Option("--model", metavar="NAME|FOLDER", help="A model on the Hugging Face hub, or its folder."),
]
Sheet = Annotated[str | None, Option("--sheet", metavar="NAME", help="The sheet of a spreadsheet to read.")]
Seed = Annotated[int, Option("--seed", min=0, help="The seed of every random step.")]

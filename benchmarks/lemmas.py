"""The share of treebank words that get the treebank's lemma, out of context and ignoring case and ё.

Run, with Universal Dependencies files in FOLDER: XLING_MIRROR=FOLDER python -m benchmarks.lemmas
"""

from pathlib import Path

import xling
from benchmarks.mirror import mirrored

LEMMATISERS = {
    "ru": [{}, {"preset": "paper"}, {"lemmatiser": "simplemma"}, {"lemmatiser": "spacy"}],
    "en": [{}, {"preset": "paper"}, {"lemmatiser": "spacy"}],
}


def gold(path: Path) -> tuple[list[str], list[str]]:
    """The alphabetic words and their lemmas."""
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
    words = [row for row in rows if len(row) == 10 and row[0].isdigit() and row[1].isalpha()]
    return [row[1] for row in words], [row[2].lower().replace("ё", "е") for row in words]


def accuracy(path: Path, **options: str) -> float:
    words, lemmas = gold(path)
    return float((xling.lemmatize(words, lang=path.name[:2], **options).words.lemma == lemmas).mean())


def main() -> None:
    for path in mirrored("*.conllu"):
        for options in LEMMATISERS[path.name[:2]]:
            print(
                f"{path.name:26} {next(iter(options.values()), 'default'):10} {accuracy(path, **options):.4f}"
            )


if __name__ == "__main__":
    main()

"""What a careful researcher would write: a regular expression, a Counter, and one lemma for each distinct word.

With --every-token it is the paper's pipeline, which lemmatises each occurrence.
Usage: careful.py TEXT LANG DICTIONARIES.json [--every-token]
"""

import csv
import gzip
import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

WORD = re.compile(r"[^\W\d_]+")


def lemmatiser(lang, as_in_paper):
    if lang == "ru":
        import pymorphy3

        parse = pymorphy3.MorphAnalyzer().parse
        return lambda word: parse(word)[0].normal_form.replace("ё", "е")
    if as_in_paper:
        from nltk.stem import WordNetLemmatizer

        return WordNetLemmatizer().lemmatize
    import simplemma

    return lambda word: simplemma.lemmatize(word, lang).lower()


def read_dictionary(path, word, score, scale, header, delimiter, quoted, drop_where, **_):
    """From the same file that xling reads, with repeated entries averaged."""
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8-sig", newline="") as file:
        rows = csv.reader(file, delimiter=delimiter, quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE)
        names = next(rows) if header else []
        word, score = (names.index(column) if column in names else column - 1 for column in (word, score))
        for column, value in drop_where.items():
            rows = filter(lambda row, at=names.index(column), value=value: row[at] != value, rows)  # noqa: B008
        ratings = defaultdict(list)
        for row in rows:
            if row and row[score]:
                ratings[row[word].strip().lower().replace("ё", "е")].append(float(row[score]))
    low, high = scale
    return {entry: (sum(values) / len(values) - low) / (high - low) for entry, values in ratings.items()}


def main(text, lang, dictionaries, every_token=False):
    lemma_of, counts = lemmatiser(lang, every_token), Counter()
    with Path(text).open(encoding="utf-8") as file:
        while lines := file.readlines(2**22):
            words = WORD.findall("".join(lines).lower())
            counts.update(map(lemma_of, words) if every_token else words)
    lemmas = {word: word if every_token else lemma_of(word) for word in counts}
    means = {}
    for layout in json.loads(Path(dictionaries).read_text()):
        scores, total, matched = read_dictionary(**layout), 0.0, 0
        own_form_first = layout["forms"] or lang != "ru"
        for word, count in counts.items():
            if (entry := word if own_form_first and word in scores else lemmas[word]) in scores:
                total += count * scores[entry]
                matched += count
        means[layout["name"]] = total / matched
    print(json.dumps({"means": means}))


if __name__ == "__main__":
    main(*sys.argv[1:])

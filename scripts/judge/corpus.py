"""Sound translations to plant faults in: novels, news, interface strings and model-written speech."""

import tomllib
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import numpy as np
import pandas as pd
import polib
import regex

from benchmarks.drift import cases, corpus
from benchmarks.drift.examples import SAMPLED
from scripts.novels import fetched, sentence_links
from scripts.word_links import link_words
from xling import folders
from xling.writing import write_whole

_HERE = Path(__file__).parent
_NEWS = tomllib.loads((_HERE / "news.toml").read_text("utf-8"))
_PROGRAMS = ("django", "django-allauth", "wagtail", "jupyterlab-language-pack-ru-RU")
_LOCALES = {"ru": "ru", "ru_RU": "ru", "de": "de", "es": "es", "fr": "fr", "uk": "uk", "zh_Hans": "zh"}
_LEAST_CONFIDENCE, _LEAST_LINK = 0.95, 0.6
_FOREIGN_WORD = regex.compile(r"\p{Latin}{2}")
_MARKUP = regex.compile(r"[<\n]|https?:")


def news(lang: str) -> pd.DataFrame:
    """NTREX in a language and in English: `text`, `en` and `part`, which is "train" or "test"."""
    lines = sentence_links().query("book == 'ntrex'")
    text = lines["ru"] if lang == "ru" else fetched(_NEWS[lang]).read_text("utf-8").splitlines()
    return lines.assign(text=text)[["text", "en", "part"]]


def training_pairs() -> pd.DataFrame:
    """A row for each pair: `genre`, `lang`, its `text`, the English `en`, and its linked words.

    `starts` and `en_starts` give the first characters of the two words of each link.
    """
    path = folders.cache("training") / "judge-pairs.parquet"
    if not path.exists():
        lines = [
            news(lang).query("part == 'train'").assign(lang=lang, genre="news") for lang in ("ru", *_NEWS)
        ]
        pairs = pd.concat([_novels(), _free_translations(), *lines, _interface_strings(), _speech()])
        pairs = pairs[["genre", "lang", "text", "en"]].drop_duplicates(["text", "en"], ignore_index=True)
        with write_whole(path) as scratch:
            pd.concat([_linked(group, lang) for lang, group in pairs.groupby("lang")]).to_parquet(scratch)
    return pd.read_parquet(path)


def _novels() -> pd.DataFrame:
    links = sentence_links().query(
        f"book != 'ntrex' and part == 'train' and confidence >= {_LEAST_CONFIDENCE}"
    )
    whole = ~links["shape"].str.contains("0")
    # Beside a sentence with no partner, the aligner has often drawn the border in the wrong place.
    kept = whole & whole.shift(1, fill_value=True) & whole.shift(-1, fill_value=True)
    in_russian = ~links["ru"].map(_FOREIGN_WORD.search).astype(bool)
    return links[kept & in_russian].rename(columns={"ru": "text"}).assign(lang="ru", genre="fiction")


def _free_translations() -> pd.DataFrame:
    """The passages that drift's model is not fitted on, which must be new to the judge."""
    pairs = pd.concat([corpus.passages(*corpus.book(name)) for name in corpus.FREE])
    is_fitted = pairs.key.isin([*corpus.labels().index, *cases.written(pairs).key])
    kept = ~is_fitted & (corpus.lots(pairs.key) >= SAMPLED) & (pairs.confidence >= _LEAST_CONFIDENCE)
    return pairs[kept].rename(columns={"ru": "text"}).assign(lang="ru", genre="free")


def _interface_strings() -> pd.DataFrame:
    return pd.DataFrame(_messages(), columns=["lang", "text", "en"]).assign(genre="interface")


def _messages() -> Iterator[tuple[str, str, str]]:
    for program in _PROGRAMS:
        for file in sorted(metadata.files(program) or ()):
            if file.suffix == ".mo" and (lang := _LOCALES.get(file.parts[-3])):
                for entry in polib.mofile(str(file.locate())):
                    translated = entry.msgstr and entry.msgstr != entry.msgid
                    if translated and " " in entry.msgid and not _MARKUP.search(entry.msgid):
                        yield lang, entry.msgstr, entry.msgid


def _speech() -> pd.DataFrame:
    rows = [
        line.split(" | ") for line in (_HERE / "speech.txt").read_text("utf-8").splitlines() if " | " in line
    ]
    return pd.DataFrame(rows, columns=["text", "en"]).assign(lang="ru", genre="speech")


def _linked(pairs: pd.DataFrame, lang: str) -> pd.DataFrame:
    # The linker calls its first side Russian, and leaves the words of any other language as they stand.
    linked = link_words(pairs.rename(columns={"text": "ru"}))
    # Chinese has no spaces, so that its "words" are whole clauses.
    links = linked.links[(linked.links["probability"] >= _LEAST_LINK) & (lang != "zh")]
    starts = {
        name: words["start"].to_numpy()[links[side]]
        for name, side, words in (("starts", "ru", linked.ru), ("en_starts", "en", linked.en))
    }
    rows = links.groupby("pair").indices
    nothing = np.array([], int)
    return pairs.assign(
        **{name: [found[rows.get(pair, nothing)] for pair in pairs.index] for name, found in starts.items()}
    )

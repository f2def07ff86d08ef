"""The figures of docs/translators.md: python -m benchmarks.translator [basic] [ratings] [sample] [glosses] [loading]

NorthEuraLex is found through XLING_MIRROR. Neither it, dodds2015 nor any rating plays a part in building the table.
"""

import sys
import time
from pathlib import Path

import pandas as pd

import xling
from benchmarks.mirror import mirrored
from xling.languages.normaliser import normalise_all
from xling.translation import table
from xling.translation.stable import stable_pairs
from xling.translation.translators import load_translator

SAMPLE = Path(__file__).with_name("translator_sample.tsv")
SAMPLE_SIZE, SAMPLE_SEED = 200, 2029


def basic() -> None:
    """NorthEuraLex lists one or two English words for each concept, so a good synonym counts as wrong."""
    concepts = pd.read_csv(mirrored("northeuralex/concepts.tsv")[0], sep="\t")
    listed = pd.DataFrame({"ru": concepts["RUSSIAN"], "en": concepts["ENGLISH"]})
    for lang in listed:
        listed = listed.assign(**{lang: listed[lang].str.split(",")}).explode(lang)
        listed[lang] = normalise_all(listed[lang].str.strip().tolist())
    answers = listed[~listed["ru"].str.contains(" ")].groupby("ru")["en"].agg(set)
    translator = load_translator("table", table.LANGUAGES)
    stable = stable_pairs(translator, answers.index, "ru", "en")
    right = sum(en in answers[ru] for ru, en in zip(stable["ru"], stable["en"], strict=True))
    print(
        f"Of {len(answers)} basic words {len(stable)} are paired, {right} ({right / len(stable):.1%}) as listed"
    )
    best = translator.translate(answers.index.tolist(), "ru", "en")
    accepted = (
        translator.renderings(answers.index.tolist(), "ru", "en").groupby("word")["translation"].agg(set)
    )
    print(
        f"  the best translation is listed for {sum(map(set.__contains__, answers, best))}, "
        f"and an accepted one for {sum(bool(answers[word] & found) for word, found in accepted.items())}"
    )
    listed_for_pairs = answers[stable["ru"]]
    known = set(translator.words("en"))
    near = sum(bool(listed & accepted[ru]) for ru, listed in listed_for_pairs.items()) - right
    beyond = sum(not listed & known for listed in listed_for_pairs)
    print(
        f"  of the other pairs, {near} accept a listed word too, and {beyond} list only phrases or unknown words"
    )


def ratings() -> None:
    """Warriner against KartaSlovSent."""
    pairs = _agreement("table", "warriner", "kartaslovsent")
    print(f"  by basis: {pairs['basis'].value_counts().to_dict()}; all stable pairs: {xling.pairs().n:,}")


def random_pairs() -> pd.DataFrame:
    return xling.pairs(["warriner", "kartaslovsent"]).pairs.sample(SAMPLE_SIZE, random_state=SAMPLE_SEED)


def sample() -> None:
    """Random stable pairs that both dictionaries rate. Their verdicts are model-labelled."""
    verdicts = pd.read_csv(SAMPLE, sep="\t", comment="#", keep_default_na=False)
    drawn = random_pairs().merge(verdicts, how="left")
    if len(unread := drawn[drawn["right"].isna()]):
        sys.exit(f"The table has changed. Judge these in {SAMPLE.name}:\n{unread[['ru', 'en']].to_string()}")
    print(f"Right: {drawn['right'].sum()} of {len(drawn)}")


def glosses() -> None:
    """The embedding translator on labMT, against the machine translations that labMT's files hold."""
    from xling.dictionary import catalogue

    for lang in ("es", "de"):
        name = f"labmt-{lang}"
        pairs = _agreement("embedding", "labmt-en", name)
        rows = pd.read_csv(
            catalogue.entry(name).file.path, sep="\t", quoting=3, header=None, dtype=str, na_filter=False
        )
        words, english = (normalise_all(rows.iloc[:, column].tolist()) for column in (1, -1))
        gloss = dict(zip(words, english, strict=True))
        print(f"  the same as labMT's gloss: {(pairs[lang].map(gloss) == pairs['en']).mean():.3f}")


def _agreement(translator: str, english: str, other: str) -> pd.DataFrame:
    pairs = xling.pairs([english, other], translator=translator).pairs
    first, second = (pairs[f"score_{name.replace('-', '_')}"] for name in (english, other))
    print(
        f"{translator}, {english} against {other}: {len(pairs):,} pairs, Spearman "
        f"{first.corr(second, method='spearman'):.3f}, ΔM {(first - second).mean():+.4f}"
    )
    return pairs


def loading() -> None:
    for name, load in (
        ("Best translations", lambda: table.TableTranslator().round_trip(["слово"], "ru", "en")),
        ("All renderings", lambda: table.renderings("ru", "en")),
    ):
        start = time.process_time()
        load()
        print(f"{name} load in {time.process_time() - start:.3f} s of CPU time")


if __name__ == "__main__":
    steps = {step.__name__: step for step in (loading, basic, ratings, sample, glosses)}
    if not set(sys.argv[1:]) <= set(steps):
        sys.exit(__doc__)
    for step in sys.argv[1:] or steps:
        steps[step]()

"""The whole comparison of English and Russian, on whatever is installed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from xling.analyses.audit.audit import audit
from xling.analyses.compare.compare import corpus_frequencies
from xling.analyses.compare.compare_result import Comparison
from xling.analyses.compare.domains import GroupsLike, load_domains
from xling.analyses.compare.parallel import catalogued_texts, default_works
from xling.analyses.compare.parallel_result import Parallel, pooled_texts
from xling.analyses.inputs.dictionaries import (
    DictionariesLike,
    check_languages,
    default_entries,
    dictionaries_for,
    named_dictionaries,
)
from xling.analyses.inputs.sides import Sides, load_sides
from xling.analyses.score.score import Scores, score
from xling.analyses.study.result import FURTHER, Study
from xling.analyses.study.specifications import text_specifications, word_specifications
from xling.catalogue import pair_lists as pair_catalogue
from xling.comparators.delta_m import rated
from xling.comparators.parallel import PAPER_BAND, ParallelTexts, TextPair
from xling.dictionary import Dictionary, catalogue
from xling.dictionary.weights import chosen_weighting
from xling.errors import InputError
from xling.languages.adapter import adapters
from xling.languages.records import language
from xling.progress import progress
from xling.provenance import joined, sign
from xling.translation.interface import Translator
from xling.translation.stable import ExclusionsLike
from xling.translation.translators import TranslatorLike, load_translator
from xling.wording import listed

LANGUAGES = ("en", "ru")


def study(
    out: str | Path | None = None,
    *,
    dictionaries: DictionariesLike = None,
    translator: TranslatorLike = None,
    exclude: ExclusionsLike = None,
    corpora: Sequence[Any] | None = None,
    groups: GroupsLike = None,
    preset: str | None = None,
) -> Study:
    """Audit the dictionaries, compare them on stable words and on parallel texts, and vary every choice.

    The result holds the parts as `audit`, `words`, `texts` and `bias`. With `out`, that folder gets the report
    as index.html, with its tables as CSV and its figures as SVG. `corpora` and `groups` are those of `compare`.
    """
    check_languages(dictionaries, LANGUAGES)
    weighting = chosen_weighting(None, preset)
    frequencies, domains = corpus_frequencies(corpora, LANGUAGES, preset, None), load_domains(groups)
    with progress("Running the study", total=5) as steps:
        sides = load_sides(
            LANGUAGES, _with_further(dictionaries, preset), "valence", translator, exclude=exclude
        )
        audited = audit(sides.dictionaries, translator=sides.translator, preset=preset)
        words = Comparison.of(sides, weighting, frequencies, domains)
        steps.update()
        translators = _translators(sides)
        word_curve = word_specifications(_pairings(sides, translators), sides.firsts, sides.seconds)
        steps.update()
        works = default_works()
        pairs_of_texts = catalogued_texts(works)
        by_lemmatiser = _looked_up(pairs_of_texts, sides, preset)
        steps.update()
        main = next(iter(by_lemmatiser.values()))
        texts = Parallel.of(main, sides, PAPER_BAND, weighting)
        text_curve = text_specifications(by_lemmatiser)
        steps.update()
        result = Study(
            provenance=joined([texts.provenance, words.provenance, sign(curve_translators=translators)]),
            notes=(*_absent(), *words.notes),
            audit=audited,
            words=words,
            texts=texts,
            bias=_bias(main, sides, preset),
            word_specifications=word_curve,
            text_specifications=text_curve,
            sample_only=works[0].sample,
        )
        if out is not None:
            result.page().save_folder(Path(out).expanduser())
        steps.update()
    return result


def _with_further(names: DictionariesLike, preset: str | None) -> list[Dictionary]:
    """The named dictionaries or, where the defaults would stand, those and the further one."""
    named, further = named_dictionaries(names), catalogue.entry(FURTHER)
    if preset or not further.file.installed or any(item.language == further.language for item in named):
        return named
    return [*named, *dictionaries_for(further.language), catalogue.load(FURTHER)]


def _translators(sides: Sides) -> list[Translator]:
    names = ["table", *(entry.name for entry in pair_catalogue.entries() if entry.file.installed)]
    translators = [sides.translator, *(load_translator(name, LANGUAGES) for name in names)]
    return list({item.citation.name: item for item in translators}.values())


def _pairings(sides: Sides, translators: Sequence[Translator]) -> dict[tuple[str, str], pd.DataFrame]:
    """The ratings of each translator's stable pairs, from each language where that makes a difference."""
    pairings: dict[tuple[str, str], pd.DataFrame] = {}
    for translator in translators:
        variants, found = {}, []
        for start in LANGUAGES:
            pairs = replace(sides, translator=translator, start=start).pairs
            scores = rated(pairs, sides.dictionaries)
            ours, theirs = np.hsplit(scores.notna().to_numpy(), [len(sides.firsts)])
            kept = ours.any(axis=1) & theirs.any(axis=1)
            variants[start] = scores[kept]
            found.append(set((pairs.en + " " + pairs.ru)[kept].tolist()))
        if found[0] == found[1]:
            variants = {"either": variants["ru"]}
        pairings |= {(translator.citation.name, start): scores for start, scores in variants.items()}
    return pairings


def _looked_up(texts: Sequence[TextPair], sides: Sides, preset: str | None) -> dict[str, ParallelTexts]:
    """The texts under each way of looking words up, the chosen one first."""

    def by(lemmatiser: str | None = None, preset: str | None = None) -> ParallelTexts:
        lookups = adapters(LANGUAGES, lemmatiser, preset)
        return ParallelTexts(texts, sides.firsts, sides.seconds, lookups, sides.pairs)

    if preset:
        ways = {preset: by(preset=preset), "default": by()}
    else:
        ways = {"default": by()}
        with suppress(InputError):  # WordNet's data is a separate download
            ways["paper"] = by(preset="paper")
    return ways | {name: by(name) for name in ("simplemma", "none")}


def _bias(texts: ParallelTexts, sides: Sides, preset: str | None) -> Scores:
    named = {f"{language(code).name} texts": counts for code, counts in pooled_texts(texts).items()}
    return score(named, dictionaries=sides.dictionaries, preset=preset)


def _absent() -> list[str]:
    absent = [
        entry for entry in (*default_entries(LANGUAGES), catalogue.entry(FURTHER)) if not entry.file.installed
    ]
    notes = [f"{entry.title} is absent. {entry.how_to_get}" for entry in absent if not entry.file.url]
    if fetchable := [entry.name for entry in absent if entry.file.url]:
        notes.insert(0, f"Absent: {listed(fetchable)}. Run: xling fetch all")
    return notes

"""What the model is fitted on: the evidence in real, labelled and faulty passages, under several set-ups."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from benchmarks.drift import cases, corpus
from xling.analyses.fidelity.drift import Detector
from xling.analyses.fidelity.drift.evidence import gather
from xling.analyses.fidelity.drift.model import as_matrix, suspects
from xling.dictionary import Dictionary
from xling.models.judge import Judge

SAMPLED = 0.1
"""The share of the passages without a label that stand for them all, as sound ones."""
_BY_RULE = {"negation": 25, "antonym": 12, "removed": 25, "weakened": 6, "degree": 4}
"""How many of each fault are planted in each language of each close translation."""
_OMITTED_FROM, _OMITTED_EVERY = "fathers-and-sons/en-garnett", 35
_SET_UPS = 3


@dataclass(frozen=True)
class Examples:
    cases: pd.DataFrame
    """A row for each passage in each `mode`: with the judge, quick, and as if in other languages."""
    case: np.ndarray
    side: np.ndarray
    evidence: np.ndarray
    """A row for each word that may be suspected, as in `case` and `side`, and a column for each of `names`."""
    names: list[str]


def tuning_files(books: dict[str, pd.DataFrame]) -> list[pd.DataFrame]:
    """Each book's passages, followed by faulty twins of some. `origin` says where a row's `fault` comes from."""
    files, labels = [cases.short().assign(book="short", origin="short")], corpus.labels()
    for name, pairs in books.items():
        verdicts = pairs.key.map(labels)
        origin = np.select(
            [verdicts.notna(), corpus.lots(pairs.key) < SAMPLED], ["labelled", "sampled"], "unused"
        )
        parts = [pairs.assign(fault=verdicts.fillna("sound"), lang="", origin=origin)]
        parts.append(cases.written(pairs).assign(origin="written"))
        if name in corpus.CLOSE:
            parts += [
                cases.by_rule(pairs, fault, lang, most).assign(origin="rule")
                for fault, most in _BY_RULE.items()
                for lang in corpus.LANGUAGES
            ]
        if name == _OMITTED_FROM:
            parts.append(cases.omissions(pairs, _OMITTED_EVERY).assign(origin="written"))
        files.append(pd.concat(parts, ignore_index=True).assign(book=name))
    return files


def gathered(files: Sequence[pd.DataFrame], judge: Judge) -> Examples:
    """Each passage is seen once in each mode, with one of that mode's three set-ups."""
    tables, found, count, detectors = [], [], 0, _detectors(judge)
    for file in files:
        used = (file.origin != "unused").to_numpy()
        # The unused passages are there to teach the text's own words, and the judge need not read them.
        judgements = judge.read(*(file[lang].where(used, "").tolist() for lang in corpus.LANGUAGES))
        confidence = file.confidence.to_numpy()
        for number, detector in enumerate(detectors):
            chosen = (
                used
                & (
                    (np.arange(len(file)) % _SET_UPS == number % _SET_UPS) | (file.origin == "short")
                ).to_numpy()
            )
            views, _, evidence = detector.examine(file.ru.tolist(), file.en.tolist(), confidence, judgements)
            modes = {"other languages": evidence}
            if detector.languages == corpus.LANGUAGES:
                modes = {
                    "judge": evidence,
                    "quick": [gather(view, None, confidence, linked=True) for view in views],
                }
            for mode, sides in modes.items():
                case = count + np.cumsum(chosen) - 1
                for side, (view, own) in enumerate(zip(views, sides, strict=True)):
                    words = np.flatnonzero(chosen[view.own.text.passage] & suspects(view, own))
                    found.append(
                        (case[view.own.text.passage[words]], side, {name: own[name][words] for name in own})
                    )
                tables.append(file[chosen].assign(mode=mode))
                count += chosen.sum()
    names = list(dict.fromkeys(name for _, _, evidence in found for name in evidence))
    return Examples(
        pd.concat(tables, ignore_index=True),
        np.concatenate([case for case, _, _ in found]),
        np.concatenate([np.full(len(case), side) for case, side, _ in found]),
        np.vstack([as_matrix(evidence, names) for _, _, evidence in found]),
        names,
    )


def _detectors(judge: Judge) -> list[Detector]:
    judging = [corpus.detector(set_up, judge) for set_up in corpus.DICTIONARIES]
    # Called Korean, Russian or English loses its table, word lists and lemmas, as German has none.
    own = judging[0].dictionaries
    unrated = [Dictionary(own[0][0].citation, "ko", [], {"valence": np.zeros(0)})]
    others = [
        Detector(("ko", "en"), (own[0], own[1]), judge),
        Detector(("ru", "ko"), (own[0], unrated), judge),
        Detector(("ko", "ko"), (unrated, own[1]), judge),
    ]
    return judging + others

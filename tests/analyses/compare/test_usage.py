import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import xling
from benchmarks.comparing import usage_found
from tests.analyses.compare.worlds import MANY
from tests.helpers import made_up
from xling.analyses.compare.usage import Bridge
from xling.folders import shipped

SAMPLE = shipped("texts") / "sample"
RANDOM = np.random.default_rng(0)
SCORES, COUNTS = RANDOM.uniform(0.15, 0.85, 200), RANDOM.integers(20, 200, (2, 200))


def compared(offset=0.0, stretch=1.0, analysis=xling.compare):
    dictionaries = [
        made_up(lang, lang, dict(zip(MANY[lang], scores, strict=True)))
        for lang, scores in (("en", SCORES), ("ru", 0.5 + (SCORES - 0.5) * stretch + offset))
    ]
    corpora = [
        dict(zip(MANY[lang], counts.tolist(), strict=True)) for lang, counts in zip(MANY, COUNTS, strict=True)
    ]
    if analysis is xling.parallel:
        return xling.parallel(*corpora, dictionaries=dictionaries, translator=MANY)
    return xling.compare(dictionaries, translator=MANY, corpora=corpora)


def gap(rows):
    english, russian = (np.average(SCORES[rows], weights=counts[rows]) for counts in COUNTS)
    return english - russian


def test_usage_is_the_difference_of_weighted_means_with_a_bootstraps_interval():
    found, rows = compared().usage, np.arange(200)
    assert found.delta_m == pytest.approx(gap(rows))
    resampled = stats.bootstrap((rows,), gap, vectorized=False, n_resamples=2000, random_state=0)
    assert found.interval == pytest.approx(tuple(resampled.confidence_interval), abs=0.002)


@pytest.mark.parametrize("analysis", [xling.compare, xling.parallel])
def test_a_dictionarys_offset_cancels(analysis):
    plain, raised = compared(analysis=analysis), compared(0.1, analysis=analysis)
    assert abs(raised.delta_m - plain.delta_m) > 0.09
    assert (raised.usage.delta_m, *raised.usage.interval) == pytest.approx(
        (plain.usage.delta_m, *plain.usage.interval)
    )


def test_chance_seldom_gives_a_difference_and_a_planted_one_is_found():
    assert usage_found(1, 300, seed=5) < 0.08
    assert usage_found(1.5, 40, seed=5) > 0.95


def test_a_word_is_answered_by_whichever_rendering_is_used():
    links = [("grief", "горе"), ("sorrow", "печаль"), ("wife", "жена"), ("sorrow", "горе")]
    bridge = Bridge(pd.DataFrame(links, columns=["en", "ru"]))
    carried, ratio = bridge.carry([np.array([1, 4, 9]), np.array([3, 0, 9])])
    assert ratio == 1
    assert carried.T.tolist() == [[1, 1], [2, 0], [9, 9], [2, 2]]


def test_what_grammar_asks_of_one_language_is_no_usage():
    words = xling.shift(
        "Радость и горе приходят, словно гости.", "Joy and grief can come like guests."
    ).words.word.tolist()
    assert {"joy", "grief"} <= set(words)
    assert {"can", "like"}.isdisjoint(words)


def test_a_faithful_translation_shows_no_usage_and_a_darkened_one_does():
    russian, english = ((SAMPLE / name).read_text("utf-8") for name in ("ru.txt", "en.txt"))
    faithful = xling.parallel(russian, english)
    assert faithful.usage.interval[0] < 0 < faithful.usage.interval[1]
    assert faithful.usage.delta_m + faithful.rating == pytest.approx(faithful.delta_m)
    dark = iter(
        [
            "grief",
            "pain",
            "misery",
            "horror",
            "cruel",
            "hatred",
            "despair",
            "sick",
            "funeral",
            "agony",
            "murder",
            "shame",
        ]
        * 3
    )
    darkened = xling.parallel(russian, re.sub(r"\.\s", lambda _: f" {next(dark, '')}. ", english))
    assert darkened.usage.interval[1] < 0
    assert "The Russian pages use words that are more positive" in " ".join(darkened.summary())


def test_real_translations_show_no_usage(full_home):
    result = xling.parallel()
    assert result.usage.interval[0] < 0 < result.usage.interval[1]
    assert np.ptp(result.usage.interval) < np.ptp(result.interval) / 5


def test_positivity_by_frequency_is_what_scipy_gives():
    result = compared()
    english = result.positivity.iloc[0]
    assert english.spearman == pytest.approx(stats.spearmanr(SCORES, COUNTS[0]).statistic)
    band = result.positivity_by_frequency.iloc[0]
    assert (band.per_million, band.n) == ("over 100", 200)
    assert (band.low, band.high) == pytest.approx(stats.ttest_1samp(SCORES, 0).confidence_interval())


def test_other_languages_need_corpora():
    pairs = pd.DataFrame({"en": ["joy", "grief", "war"], "de": ["freude", "trauer", "krieg"]})
    result = xling.compare(languages=["en", "de"], translator=pairs)
    assert result.to_dict()["usage"] == {"delta_m": None, "interval": None, "n": 0}
    assert "--corpora" in " ".join(result.summary())
    given = xling.compare(
        languages=["en", "de"], translator=pairs, corpora=["joy joy war", "freude krieg krieg"]
    )
    assert given.usage.delta_m > 0.1

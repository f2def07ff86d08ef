import numpy as np
import pandas as pd
import pytest
from scipy import stats

from benchmarks.comparing import NULL_WORLDS, World, known_spread, verdicts
from tests.helpers import made_up
from xling.comparators.delta_m import rated, word_grid
from xling.comparators.uncertainty import KNOWN_FREEDOM, KNOWN_SPREAD, crossed_mean


@pytest.mark.parametrize("world", NULL_WORLDS)
def test_offsets_and_stretches_seldom_give_a_verdict(world):
    rates = [verdicts(sizes, NULL_WORLDS[world], runs=40, seed=11)[0] for sizes in ((2, 2), (4, 2), (5, 5))]
    assert np.mean(rates) <= 0.05


def test_a_true_difference_is_found_and_covered():
    found, covered = verdicts((5, 5), World(shift=0.12), runs=60, seed=11)
    assert found > 0.85 and covered > 0.9


def test_the_borrowed_spread_is_that_of_the_catalogue(full_home):
    assert known_spread() == pytest.approx((KNOWN_SPREAD, KNOWN_FREEDOM), abs=0.001)


def test_dictionaries_that_agree_keep_most_of_the_known_variance():
    rows, columns = np.indices((2, 2)).reshape(2, -1)
    found = crossed_mean(
        np.full(4, 0.03), np.full(4, 1 / 4), np.zeros((4, 4)), 1000, {"en": rows, "fr": columns}, ["en", "fr"]
    )
    each = KNOWN_SPREAD**2 * KNOWN_FREEDOM / (KNOWN_FREEDOM + 1) / 2
    assert found.interval == pytest.approx(stats.t.interval(0.95, 2, 0.03, np.sqrt(2 * each)))


def test_without_word_noise_it_is_welchs_interval():
    english, russian = np.array([0.51, 0.55, 0.50]), np.array([0.44, 0.57, 0.49, 0.54])
    rows, columns = np.indices((3, 4)).reshape(2, -1)
    found = crossed_mean(
        english[rows] - russian[columns],
        np.full(12, 1 / 12),
        np.zeros((12, 12)),
        1000,
        {"en": rows, "ru": columns},
    )
    assert found.interval == pytest.approx(
        tuple(stats.ttest_ind(english, russian, equal_var=False).confidence_interval())
    )


def test_for_one_pair_the_word_interval_is_the_paired_t_interval():
    first, second = np.random.default_rng(0).random((2, 30))
    words = [f"w{number}" for number in range(30)]
    english, russian = (
        made_up(lang, lang, dict(zip(words, scores, strict=True)))
        for lang, scores in (("en", first), ("ru", second))
    )
    scores = rated(pd.DataFrame({"en": words, "ru": words}), [english, russian])
    estimate = word_grid(scores, [english], [russian]).estimate("significance")
    assert estimate.word_interval == pytest.approx(
        tuple(stats.ttest_rel(first, second).confidence_interval())
    )
    assert estimate.interval is None


def test_pairs_that_share_a_word_are_sampled_as_one():
    first, second = np.random.default_rng(0).random((2, 200))
    words, twins = ([f"{letter}{number}" for number in range(200)] for letter in "wv")
    english = made_up("en", "en", dict(zip(words, first, strict=True)))
    russian = made_up("ru", "ru", dict(zip(words + twins, np.tile(second, 2), strict=True)))
    scores = rated(pd.DataFrame({"en": words * 2, "ru": words + twins}), [english, russian])
    low, high = word_grid(scores, [english], [russian]).estimate("equal").word_interval
    expected = stats.ttest_rel(first, second).confidence_interval()
    assert high - low == pytest.approx(expected.high - expected.low, rel=0.01)

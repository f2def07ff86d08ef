import numpy as np

from xling.analyses.fidelity.drift.feelings import families_of, opposite_families
from xling.analyses.fidelity.drift.places import REACH, Places, expected_ranks, link_words, meetings


def places(*sizes):
    return Places(np.repeat(np.arange(len(sizes)), sizes), np.ones(sum(sizes), bool), len(sizes))


def test_words_meet_only_within_their_passage():
    met = meetings(places(1, 0, 2), places(2, 1, 1))
    assert list(zip(*met, strict=True)) == [(0, 0), (0, 1), (1, 3), (2, 3)]


def test_meetings_grow_linearly_in_a_long_passage():
    source, target = meetings(places(5000), places(5000))
    assert len(source) == 5000 * 2 * REACH
    assert (source == target).sum() == 5000


def test_the_strongest_link_wins_and_the_loser_takes_its_second_choice():
    sides = places(2), places(2)
    met = meetings(*sides)
    links = link_words(*sides, met, np.array([0.7, 0.4, 1.0, 0.0]))
    assert {(met[0][link], met[1][link]) for link in links} == {(1, 0), (0, 1)}


def test_a_repeated_word_is_linked_in_order():
    sides = places(3), places(3)
    met = meetings(*sides)
    links = link_words(*sides, met, np.ones(9))
    assert sorted(met[0][links]) == [0, 1, 2]
    assert (met[0][links] == met[1][links]).all()


def test_an_unlinked_word_is_expected_between_its_neighbours_partners():
    by_previous, by_next = expected_ranks(places(3), places(6), np.array([2, -1, 4]))
    assert by_previous[1] == by_next[1] == 3


def test_derived_words_share_a_family_across_the_languages():
    russian = families_of([("угрюмо", "угрюмо"), ("стол", "стол")], "ru")
    english = families_of([("sullenness", "sullenness")], "en")
    assert (
        russian.query("grade < 0").family.tolist() == english.query("grade < 0").family.tolist() == ["gloom"]
    )
    assert "joy" in opposite_families().query("family == 'gloom'").opposite.tolist()

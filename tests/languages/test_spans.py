import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from xling.languages.arrays import distinct, find_numbers, first_bytes, holding, strings
from xling.languages.spans import Spans

# Long common beginnings bring strings to either side of a key's width.
texts = st.builds(
    str.__add__, st.sampled_from(["", "a" * 6, "a" * 14, "я" * 15]), st.text("ab\0я,", max_size=3)
)


@settings(deadline=None)
@given(st.lists(texts), st.lists(texts))
def test_distinct_strings_come_in_order_of_appearance(some, more):
    found, position = distinct([strings(["skipped", *some])[1:], strings(more)])
    assert found.to_pylist() == list(dict.fromkeys(some + more))
    assert found.take(position).to_pylist() == some + more


def test_many_strings_that_share_slots_stay_apart():
    words = [f"w{number}" for number in np.random.default_rng(0).integers(60_000, size=100_000)]
    found, position = distinct([strings(words)])
    assert found.to_pylist() == list(dict.fromkeys(words))
    assert found.take(position).to_pylist() == words


@settings(deadline=None)
@given(st.lists(st.integers(-50, 50)), st.sets(st.integers(-50, 50)).map(sorted))
def test_numbers_are_found_where_they_stand(numbers, among):
    found = find_numbers(np.array(numbers, np.int64), np.array(among, np.int64))
    assert found.tolist() == [among.index(number) if number in among else -1 for number in numbers]


@settings(deadline=None)
@given(st.lists(texts))
def test_tests_of_bytes(words):
    array, few = strings(["skipped,", *words])[1:], ["a", "aaaaaab", "я"]
    assert holding(array, b",b").tolist() == ["," in word or "b" in word for word in words]
    assert first_bytes(array).tolist() == [(word.encode() or b"\0")[0] for word in words]
    assert Spans.of([array]).among(few).tolist() == [word in few for word in words]

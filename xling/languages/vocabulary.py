"""A text's distinct words, lemmatised once, with the parts of its compounds."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from xling.languages.adapter import Adapter
from xling.languages.arrays import Strings, find, matching, take, to_numpy


class Vocabulary:
    """`words` begins with the words given, and goes on with the parts that are not among them."""

    def __init__(self, words: Strings, adapter: Adapter) -> None:
        self.adapter = adapter
        self.joints = "[-']" if adapter.paper else "-"
        self.compounds = np.flatnonzero(matching(words, self.joints))
        lists = pc.split_pattern_regex(take(words, self.compounds), self.joints)
        self.compound = self.compounds[to_numpy(pc.list_parent_indices(lists))]
        """For each part, in order, the word that it belongs to."""
        parts = pc.unique(lists.flatten())
        is_new = np.ones(len(parts) + 1, bool)
        is_new[find(words, parts)] = False
        self.words = pa.concat_arrays([words, take(parts, np.flatnonzero(is_new[:-1]))])
        among_parts = find(self.words, parts)
        position = np.empty(len(parts) + 1, np.intp)
        position[among_parts] = np.arange(len(self.words))
        self.part = position[find(lists.flatten(), parts)]
        """For each part, its position in `words`."""
        self.lookup = adapter.look_up(self.words)

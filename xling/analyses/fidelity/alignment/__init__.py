"""Sentence alignment with no neural model. docs/alignment.md describes the method."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from xling.analyses.fidelity.alignment.model import LinkModel
from xling.analyses.fidelity.alignment.search import linked_path
from xling.analyses.fidelity.alignment.sentence_terms import read_side
from xling.progress import progress


class Link(NamedTuple):
    """Sentences that translate each other, by their numbers from 0. One side is empty where there is none."""

    source: tuple[int, ...]
    target: tuple[int, ...]
    confidence: float
    """The probability, under the aligner's model, that the link is exactly right."""


def align_sentences(
    source: Sequence[str],
    target: Sequence[str],
    languages: tuple[str, str],
    *,
    paragraph_ends: tuple[Collection[int], Collection[int]] = ((), ()),
) -> list[Link]:
    """Link a text's sentences to its translation's. Each sentence is in exactly one link.

    Links come in the order of the source. `paragraph_ends` holds, for each side, the numbers of the
    sentences that end a paragraph; they count for as much as the two texts prove to agree on them.

    >>> source, target = ["Шёл дождь.", "Собака спала."], ["It rained, and the dog slept."]
    >>> links = align_sentences(source, target, ("ru", "en"))
    >>> [(link.source, link.target) for link in links]
    [((0, 1), (0,))]
    """
    # Blank lines are kept out of the search, and keep their numbers.
    kept = [[number for number, text in enumerate(texts) if text.strip()] for texts in (source, target)]
    if not all(kept):
        return completed([], np.ones(len(source)), np.ones(len(target)))
    with progress("Aligning", total=4) as bar:
        sides = []
        for texts, numbers, lang, ends in zip((source, target), kept, languages, paragraph_ends, strict=True):
            ends_paragraph = np.isin(numbers, list(ends))
            sides.append(read_side([texts[number].strip() for number in numbers], lang, ends_paragraph))
            bar.update()
        model = LinkModel.initial(sides[0], sides[1], languages)
        path = linked_path(sides[0], sides[1], model)
        bar.update()
        if len(path.spans):
            model = model.refitted(sides[0], sides[1], path.spans)
            path = linked_path(sides[0], sides[1], model)
    links = [
        Link(tuple(kept[0][start:stop]), tuple(kept[1][first:last]), _rounded(probability))
        for (start, stop, first, last), probability in zip(path.spans, path.probabilities, strict=True)
    ]
    alone = np.ones(len(source)), np.ones(len(target))
    for side in (0, 1):
        alone[side][kept[side]] -= path.linked[side]
    return completed(links, *alone)


def completed(links: Sequence[Link], source_alone: np.ndarray, target_alone: np.ndarray) -> list[Link]:
    """The links in reading order, with a link of its own for each sentence that has none.

    The arrays give, for every sentence, the confidence that it has no counterpart.
    """
    link_of_target = {number: link for link in links for number in link.target}
    linked_sources = {number for link in links for number in link.source}
    placed = [((link.source[0], -1), link) for link in links if link.source]
    for number in sorted(set(range(len(source_alone))) - linked_sources):
        placed.append(((number, -1), Link((number,), (), _rounded(source_alone[number]))))
    after = -1
    for number, confidence in enumerate(target_alone):
        link = link_of_target.get(number) or Link((), (number,), _rounded(confidence))
        if link.source:
            after = link.source[0]
        else:
            placed.append(((after, number), link))
    return [link for _, link in sorted(placed)]


def _rounded(probability: float) -> float:
    return round(min(max(float(probability), 0.0), 1.0), 3)

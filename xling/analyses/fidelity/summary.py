"""The findings of `fidelity` in plain words."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

import pandas as pd

from xling.analyses.align.result import differences
from xling.analyses.fidelity.passages import Checked
from xling.comparators.drift import KINDS
from xling.report.cells import counted, is_missing, listed, signed, span

if TYPE_CHECKING:
    from xling.analyses.fidelity.result import Fidelity

_FEWEST_FOR_AN_ARC = 30
"""Passages. Shorter texts have no course worth comparing."""


def poles(dimension: str) -> tuple[str, str]:
    """What a lower and a higher score are called."""
    return (
        ("darker", "sweeter")
        if dimension == "valence"
        else (f"lower in {dimension}", f"higher in {dimension}")
    )


def paragraphs(result: Fidelity, checks: list[Checked]) -> list[str]:
    found = [_comparison(row, result) for row in _differences(result, "flag_rate")]
    for checked, totals in zip(checks, result.translations.itertuples(), strict=True):
        found.append(_flags(checked))
        if len(checked.segments) >= _FEWEST_FOR_AN_ARC:
            found.append(_course(checked.name, totals.arc_correlation, result))
        found += differences(checked.linked)
    return [paragraph for paragraph in found if paragraph]


def _flags(checked: Checked) -> str:
    segments = checked.segments[(checked.segments.source != "") | (checked.segments.target != "")]
    open_flags, total = segments[segments.flagged & ~segments.dismissed], counted(len(segments), "passage")
    if not segments.judged.any():
        return f"The dictionaries know too few words of {checked.name} and its original to judge the feeling."
    if open_flags.empty:
        sentences = [f"No change of feeling stands out in the {total} of {checked.name}."]
    else:
        kinds = Counter(open_flags.kind)
        named = listed([f"{kind} in {kinds[kind]:,}" for kind in KINDS if kinds[kind]])
        sentences = [
            f"The feeling may have changed in {len(open_flags):,} of the {total} of {checked.name} "
            f"({len(open_flags) / len(segments):.1%}): {named}."
        ]
    if dismissed := int(segments.dismissed.sum()):
        sentences.append(f"That leaves out {counted(dismissed, 'flag')} that you dismissed.")
    if unjudged := int((~segments.judged).sum()):
        sentences.append(f"In {counted(unjudged, 'passage')} the dictionaries know too few words to judge.")
    return " ".join(sentences)


def _course(name: str, correlation: float, result: Fidelity) -> str:
    sentences = []
    if not is_missing(correlation):
        manner = "closely" if correlation >= 0.8 else "loosely" if correlation >= 0.5 else "poorly"
        sentences.append(f"Its emotional arc follows the original's {manner} (r = {correlation:.2f}).")
    tone = result.measures.set_index(["translation", "measure"]).loc[name, "tone"]
    if not is_missing(tone.low):
        lower, higher = poles(result.dimension)
        sentences.append(
            f"Its words score {signed(tone.value, 3)} against the original's ({span((tone.low, tone.high), 3)}), "
            f"where below zero is {lower} and above is {higher}; the two languages' dictionaries alone can "
            "account for about 0.02."
        )
    return " ".join(sentences)


def _differences(result: Fidelity, measure: str) -> list[pd.Series]:
    return [row for _, row in result.differences[result.differences.measure == measure].iterrows()]


def _comparison(flags: pd.Series, result: Fidelity) -> str:
    rates = result.measures[result.measures.measure == "flag_rate"].set_index("translation").value
    closer, further = sorted([flags["first"], flags.second], key=rates.__getitem__)
    if is_missing(flags.difference):
        return f"{closer} and {further} have no passage of the original in common."
    figures = f"{rates[closer]:.1f} flags against {rates[further]:.1f} for each 1,000 words of the original"
    if is_missing(flags.low):
        return f"The text is too short to rank {closer} and {further}: {figures}."
    sign = 1 if closer == flags.second else -1
    interval = f"(the difference lies between {span(sorted((sign * flags.low, sign * flags.high)), 1)})"
    interval = interval.replace(" to ", " and ")
    if flags.low <= 0 <= flags.high:
        return f"{closer} and {further} cannot be told apart in how often the feeling changes: {figures} {interval}."
    return f"{closer} keeps closer to the original's feeling than {further}: {figures} {interval}."

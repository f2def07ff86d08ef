"""No field name shows through on a page, and no interval runs off its axis."""

from pathlib import Path

import numpy as np
import pytest
from matplotlib.collections import LineCollection

import xling
from xling.provenance import Citation, sign
from xling.report.blocks import Table, blocks_in
from xling.report.references import known
from xling.report.terms import Terms
from xling.translation.table import citation as word_table

RU, EN, ALTERED = (
    Path(__file__).parents[2] / f"texts/sample/{name}.txt" for name in ("ru", "en", "en-altered")
)
RESULTS = {
    "compare": xling.compare,
    "parallel": lambda: xling.parallel(RU, EN),
    "shift": lambda: xling.shift(RU, ALTERED),
    "score": lambda: xling.score([RU, EN]),
    "sentiment": lambda: xling.sentiment(["What a lovely day", "Ужасный день"]),
    "audit": lambda: xling.audit(["anew", "warriner", "labmt-en"]),
    "pairs": xling.pairs,
    "align": lambda: xling.align(RU, EN),
    "fidelity": lambda: xling.fidelity(RU, EN, ALTERED, quick=True),
    "arc": lambda: xling.arc(RU, EN),
    "bias": lambda: xling.ousio.bias(EN),
}


@pytest.fixture(scope="module", params=RESULTS)
def result(request):
    return RESULTS[request.param]()


def test_columns_settings_and_methods_are_in_plain_words(result):
    page = result.page()
    tables = [block for block in blocks_in(page.sections) if isinstance(block, Table)]
    undefined = [
        (table.name, name)
        for table in tables
        for name in table.frame
        if "_" in name and page.terms.column(name, table) == (name.replace("_", " "), "")
    ]
    assert not undefined
    assert "The setting" not in page.terms.methods(page.provenance)
    cited = [key for citation in result.provenance.citations for key in citation.references]
    assert {*cited, *page.terms.method_references} <= set(known())


@pytest.mark.parametrize("name", ["compare", "parallel", "bias"])
def test_intervals_lie_within_their_axes(name):
    result, ends = RESULTS[name](), 0
    for axes in (axes for figure in result.figures for axes in result.plot(figure).axes):
        low, high = sorted(axes.get_xlim())
        for lines in axes.collections:
            if isinstance(lines, LineCollection) and lines.get_transform() == axes.transData:
                across = np.concatenate([[], *(line[:, 0] for line in lines.get_segments() if len(line))])
                assert ((low <= across) & (across <= high)).all()
                ends += len(across)
    assert ends


@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({"texts": [Citation("table", "abc")]}, "The text was table."),
        ({"texts": [Citation(f"{number}.txt") for number in range(20)]}, "There were 20 texts."),
        ({"translator": word_table()}, "Words were paired by xling's table of Russian and English words."),
        ({"lemmatiser": ["ru=pymorphy3"]}, "Words were looked up using lemmas from pymorphy3 for Russian."),
        (
            {"lemmatiser": ["simplemma+names"]},
            "Words were looked up using lemmas from simplemma (keeping names).",
        ),
        ({"lemmatiser": ["en=none"]}, "Words were looked up using word forms for English."),
        ({"weighting": "equal"}, "Each family of dictionaries had the same weight."),
        ({"neutral": (0.5, 0.5)}, ""),
    ],
)
def test_a_setting_is_worded_by_its_value(settings, sentence):
    opening = f"The analysis was made with xling {xling.__version__}."
    assert Terms().methods(sign(**settings)) == f"{opening} {sentence}".strip()


@pytest.mark.parametrize(("name", "false"), [("fidelity", "inference model"), ("arc", " 1 words")])
def test_the_methods_say_only_what_was_done(name, false):
    page = RESULTS[name]().page()
    assert false not in page.terms.methods(page.provenance)


def test_one_short_text_gets_intervals_and_no_figure_of_frequency():
    result = RESULTS["parallel"]()
    assert "text_positivity" not in result.figures
    (lines,) = result.plot("texts_by_pair").axes[0].collections
    assert sorted(line[0, 0] for line in lines.get_segments()) == sorted(result.by_pair.word_low)


def test_a_lent_table_keeps_its_own_terms():
    blocks = blocks_in(xling.audit(["anew", "warriner"]).lent_sections())
    lent = next(block for block in blocks if isinstance(block, Table))
    assert Terms(["compare"]).column("weight", lent) == Terms(["audit"]).column("weight", lent)
    assert "ΔM" not in Terms(["compare"]).column("weight", lent).meaning

"""The sections of a comparison's page, with their captions."""

from collections.abc import Sequence
from functools import partial

import pandas as pd

from xling.analyses.compare import contributions, figures
from xling.analyses.compare.categories import categories_in_words, headlines
from xling.analyses.compare.differences import Differences, findings, well_attested
from xling.analyses.compare.positivity import positivity_in_words
from xling.analyses.compare.usage import Frequencies, Usage
from xling.analyses.compare.verdict import USAGE_LIMITS, Verdict, higher
from xling.languages.records import language_names
from xling.report.blocks import Block, Plot, Section, Table
from xling.report.cells import signed
from xling.wording import listed

STABLE = (
    "A pair of words is translation-stable when translating there and back returns the word. ΔM is the mean "
    "difference of the two words' scores, on a scale from 0 to 1."
)
LINES = "Thick lines are 95% intervals over words alone; thin ones allow for the choice of dictionaries too."
_LARGEST, _MOST_CATEGORIES = 15, 25


def headings(names: tuple[str, str]) -> dict[str, str]:
    """The headings of the columns that belong to one of two named languages."""
    kinds = {"": "dictionary"} | {
        f"_{kind}": kind for kind in ("mean", "word", "score", "coverage", "dictionaries")
    }
    return {
        f"{side}{suffix}": f"{name} {kind}"
        for side, name in zip(("first", "second"), names, strict=True)
        for suffix, kind in kinds.items()
    }


def ratings(pairs: pd.DataFrame, verdict: Verdict, dimension: str) -> Section:
    axis, means = f"ΔM, {verdict.difference}", {"Weighted mean": verdict.estimate.row()}
    if verdict.linked:
        means["with scales linked"] = verdict.linked.row()
    if verdict.without_predicted:
        means[f"without {listed(verdict.without_predicted[0])}"] = verdict.without_predicted[1].row()
    caption = (
        "ΔM, the mean difference between a word's score and its translation's, for each pair of dictionaries (a colour "
        f"for each {verdict.names[1]} one) and over all pairs. {LINES} {verdict.answer(dimension)}"
    )
    blocks: list[Block] = [
        f"{STABLE} A dictionary that keeps closer to the middle of the scale would seem less positive for that "
        "alone, so a verdict must also hold with the scales linked: stretched about 0.5 until all have one spread.",
        Plot("pairs", partial(figures.by_pair, pairs, means, axis), caption),
    ]
    if len(slopes := pairs.slope[pairs.weight > 0].dropna()):
        crossing = int((pairs.negative_gap * pairs.positive_gap < 0).sum())
        blocks.append(
            Plot(
                "scales",
                partial(figures.gaps_by_kind, pairs, axis),
                "ΔM on negative, neutral and positive words, with a line for each pair of dictionaries. A difference "
                "between the languages would lift a whole line, and a difference between scales tilts it. "
                f"In {crossing} of {len(pairs)} the gap changes sign from "
                "negative to positive words. The slope, one dictionary's spread divided by the other's, "
                f"runs from {slopes.min():.2f} to {slopes.max():.2f}.",
            )
        )
    caption = "ΔM for each pair of dictionaries, and how their scales compare"
    blocks.append(Table("pairs", pairs, caption, 100, folded=True, headings=headings(verdict.names)))
    return Section("Ratings: is the same word rated higher in one language?", blocks)


def variance_table(name: str, variance: pd.DataFrame) -> Table:
    caption = (
        "Where the uncertainty of ΔM comes from. A few dictionaries that agree are taken to differ nearly as much as "
        "the known ones do"
    )
    return Table(name, variance, caption, folded=True)


def doubts(
    variance: pd.DataFrame, left_out: pd.DataFrame, control: pd.DataFrame, verdict: Verdict
) -> Section:
    delta_m = verdict.estimate.delta_m
    without = left_out.assign(label="without " + left_out.without)
    within = control.assign(label=control["first"] + " − " + control["second"])
    blocks: list[Block] = [
        Plot(
            "left_out",
            partial(figures.forest, without, "label", f"ΔM, {verdict.difference}", delta_m),
            f"ΔM with each dictionary left out runs from {signed(left_out.delta_m.min())} to "
            f"{signed(left_out.delta_m.max())}. {LINES} The dashed line is ΔM with all of them.",
        ),
        Table("left_out", left_out, "ΔM with each dictionary left out", folded=True),
        Plot(
            "control",
            partial(figures.forest, within, "label", "ΔM between dictionaries of one language", delta_m),
            "The control: ΔM between two dictionaries of one language, with its 95% interval over the words that they "
            f"share. In {(control.delta_m.abs() > abs(delta_m)).sum()} of {len(control)} it lies further from zero "
            "than ΔM between the languages, which is the dashed line.",
        ),
        Table("control", control, "ΔM between dictionaries of one language", folded=True),
        variance_table("variance", variance),
    ]
    return Section("Language or dictionary?", blocks)


def usage(
    found: Usage, by_dictionary: pd.DataFrame, finding: str, verdict: Verdict, frequencies: Frequencies
) -> Section | None:
    if found.interval is None:
        return None
    corpora = listed([counts.citation.name for counts in frequencies.corpora.values()])
    together = {
        "dictionary": "All together",
        "delta_m": found.delta_m,
        "low": found.interval[0],
        "high": found.interval[1],
    }
    rows = pd.concat([by_dictionary, pd.DataFrame([together])])
    blocks: list[Block] = [
        "Here a word and its translation get one score, and count as often as each language uses them in "
        f"{corpora or 'the mixed corpora of wordfreq'}. A dictionary's offset then falls on both sides and cancels. "
        f"This rests on {found.n:,} pairs of words. Grammatical words are left out. {USAGE_LIMITS}",
        Plot(
            "usage",
            partial(
                figures.forest, rows, "dictionary", f"Mean score of the words used, {verdict.difference}"
            ),
            f"The difference in usage when each dictionary supplies the scores, and when all do. Lines are 95% "
            f"intervals over words. {finding}",
        ),
        Table(
            "usage_by_dictionary",
            by_dictionary,
            "Usage by the dictionary that supplies the scores",
            folded=True,
        ),
    ]
    return Section("Usage: does one language use higher-scoring words?", blocks)


def positivity(
    overall: pd.DataFrame, bands: pd.DataFrame, dimension: str, name: str, where: str = ""
) -> Section | None:
    if bands.empty:
        return None
    finding = " ".join(positivity_in_words(overall, dimension))
    plot = Plot(
        name,
        partial(figures.by_frequency, bands, dimension),
        f"The mean score of rare and common words{where} in each dictionary, with 95% intervals. The black line "
        f"is the middle of the scale. {finding}",
    )
    blocks: list[Block] = [
        # In a short text even a word that occurs once is in the commonest band.
        plot if bands.per_million.nunique() > 1 else finding,
        Table(
            name,
            overall,
            "Each dictionary's mean, and the correlation of its scores with frequency",
            folded=True,
        ),
        Table(
            f"{name}_by_frequency",
            bands,
            "Each dictionary's mean score of rare and common words",
            100,
            folded=True,
        ),
    ]
    return Section(f"Are commoner words {higher(dimension)}{where}?", blocks)


def words(differences: Differences, dimension: str) -> Section | None:
    if (table := differences.words).empty:
        return None
    first, second = differences.names
    found = table if (found := findings(table)).empty else found
    found = well_attested(found)
    shown = found.groupby(found.difference > 0).head(_LARGEST)
    columns = headings(differences.names) | dict(zip(differences.languages, differences.names, strict=True))
    blocks: list[Block] = [
        "The dictionaries are put on one scale, so the average word has no gap. Each word's gap is then tested "
        "against how far dictionaries of one language disagree. A finding has a q of 0.05 or less: of such findings, "
        "one in twenty may be chance. A gap can also mean that the two words differ in sense, so read them before "
        f"citing them. {' '.join(differences.replication_in_words('words'))}",
        Plot(
            "words",
            partial(
                figures.tested,
                shown,
                differences.labels(shown),
                f"Difference in score, {first} minus {second}",
            ),
            f"The surest gaps each way, with 95% intervals. {_colours(differences, dimension)} "
            + " ".join(differences.words_in_words(dimension)),
        ),
        Table(
            "words",
            table,
            "Every pair of words on the common scale, the surest difference first",
            20,
            searchable=True,
            headings=columns,
        ),
    ]
    if len(differences.replication):
        caption = "Findings made in half of the dictionaries, checked in the other half"
        blocks.append(Table("replication", differences.replication, caption, folded=True))
    return Section("Which words feel different?", blocks)


def domains(differences: Differences, dimension: str) -> Section | None:
    if (table := differences.domains).empty:
        return None
    first, second = differences.names
    kind, defined = "domain", "A word's domain is that of its commonest English sense in WordNet. "
    if differences.own_groups:
        kind, defined = "group", ""
    blocks: list[Block] = [
        f"{defined}A {kind}'s difference is the mean gap of its words, measured from that of all words. "
        + " ".join(differences.replication_in_words("domains")),
        Plot(
            "domains",
            partial(figures.tested, table, table.domain, f"Mean difference in score, {first} minus {second}"),
            f"Each {kind} with its 95% interval over words and dictionaries. {_colours(differences, dimension)} "
            + " ".join(differences.domains_in_words(dimension)),
        ),
        Table(
            "domains",
            table,
            f"The difference in each {kind}, the surest first",
            100,
            folded=True,
            searchable=True,
            headings={"domain": kind},
        ),
    ]
    return Section(f"Which {kind}s feel different?", blocks)


def _colours(differences: Differences, dimension: str) -> str:
    first, second = differences.names
    return (
        f"Blue findings are {higher(dimension)} in {first} and orange ones in {second}; grey is no finding."
    )


def examples(largest: pd.DataFrame, smallest: pd.DataFrame, verdict: Verdict) -> Section:
    columns = headings(verdict.names)
    blocks: list[Block] = [
        "These are raw scores from the pair of dictionaries with the most stable words. A large gap often marks "
        "a homonym or a mistranslation: xling audit lists those that recur, and --exclude drops them.",
        Table(
            "largest_gaps",
            largest,
            "The stable pairs whose two scores differ most",
            folded=True,
            headings=columns,
        ),
        Table(
            "smallest_gaps",
            smallest,
            "The stable pairs whose two scores differ least",
            folded=True,
            headings=columns,
        ),
    ]
    return Section("Examples from one pair of dictionaries", blocks)


def categories(table: pd.DataFrame, languages: Sequence[str]) -> Section:
    order = language_names(languages, " minus ")
    blocks: list[Block] = [
        Plot(
            f"categories_{rows['first'].iloc[0]}_{rows['second'].iloc[0]}",
            partial(figures.category_differences, rows.head(_MOST_CATEGORIES), order),
            f"Each category's share of words, {order}. A dot is the difference and its line the 95% interval; grey "
            f"ones include zero. {categories_in_words(rows, languages)}",
        )
        for rows in headlines(table)
    ]
    caption = f"Each category's words in both languages, and the difference of their shares, {order}"
    return Section("Categories", [*blocks, Table("categories", table, caption, 200)])


def shift_blocks(words: pd.DataFrame, text: str, reference: str) -> list[Block]:
    _, baseline, _ = contributions.means(words)
    moved = words[words.contribution.abs() > figures.NEGLIGIBLE]
    if moved.empty:
        return ["No word makes a difference."]
    named = moved.word.fillna(moved.reference_word) if "reference_word" in moved else moved.word
    counts = (
        f" The numbers are a pair's uses in {text} and in {reference}; a word with several renderings shares "
        "its uses among them."
        if "reference_word" in moved
        else ""
    )
    return [
        Plot(
            "shift",
            partial(figures.word_shift, moved, baseline, "Contribution to the difference in mean score"),
            f"The difference in mean score, divided among the words. Bars to the right raise {text} above {reference}; "
            f"bars to the left lower it. Using more of a word that scores above the latter's mean, {baseline:.3f}, "
            f"raises it, and so does using less of one below.{counts} The most is owed to "
            f"{listed(named.head(3).tolist())}.",
        ),
        Table(
            "shift",
            words,
            f"Each word's contribution. The reference is {reference}",
            50,
            folded=True,
            searchable=True,
        ),
    ]

"""The result of `align`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from xling.analyses.fidelity.linking import Linked
from xling.analyses.fidelity.review.notes import FORBIDDEN_IN_XML
from xling.report.blocks import Section, Table
from xling.report.export import save_csv, save_xlsx
from xling.report.result import Result
from xling.version import __version__
from xling.wording import counted

UNSURE = 0.5
_SHORT_PASSAGE = 30
"""In words. The summary counts longer passages apart from the odd sentence that a translator drops."""
_SMALL_PART = 10
"""In sentences. A footnote that stands elsewhere is no change of order."""
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


class Alignment(Result):
    """Links between the sentences of two texts. Sentences are numbered from 0."""

    title = "Sentence alignment"
    printed_rows = 15

    languages: tuple[str, str]
    links: pd.DataFrame
    """`source` and `target` list sentence numbers, and one may be empty. `confidence` is from 0 to 1."""
    unaligned: pd.DataFrame
    """The passages that only one `side` has, from sentence `first` to sentence `last`."""
    parts: pd.DataFrame
    """The stretches that both texts have in the same order: more than one if something moved."""
    source_sentences: list[str]
    target_sentences: list[str]
    _linked: Linked

    def summary(self) -> list[str]:
        pairs, (source, target) = self._linked.pairs, (self._linked.source, self._linked.target)
        sources, targets = sum(len(link.source) for link in pairs), sum(len(link.target) for link in pairs)
        if not pairs:
            return [f"Nothing in {target.citation.name} seems to be a translation of {source.citation.name}."]
        unsure = sum(link.confidence < UNSURE for link in pairs)
        answer = (
            f"{sources:,} of {counted(len(source.sentences), 'sentence')} in {source.citation.name} are linked to "
            f"{targets:,} of {len(target.sentences):,} in {target.citation.name}, by {counted(len(pairs), 'link')}."
        )
        if unsure:
            answer += f" Confidence is below {UNSURE} for {unsure:,}."
        return [answer, *differences(self._linked)]

    def printed_tables(self) -> dict[str, Any]:
        """A short text's links, or what a long one's reader needs first: the passages that were left out."""
        if len(self.links) <= self.printed_rows or self.unaligned.empty:
            return {"links": self.links}
        return {"unaligned": self._longest_unaligned().drop(columns="chapter")}

    def sections(self) -> list[Section]:
        sections = []
        if not self.unaligned.empty:
            passages = _shortened(self._longest_unaligned())
            caption = "Passages that have no counterpart, the longest first"
            sections.append(Section("Left unaligned", [Table("unaligned", passages, caption, rows=100)]))
        if len(self.parts) > 1:
            caption = "The stretches in which the two texts keep one order"
            sections.append(Section("Order", [Table("parts", self.parts, caption)]))
        # The texts come first, or a phone would show only their numbers.
        shown = self.links[["source_text", "target_text", "confidence", "source", "target"]]
        caption = "Each sentence beside its translation, in the order of the original"
        links = Table("links", shown, caption, rows=len(shown), searchable=True)
        return [*sections, Section("Links", [links])]

    def _longest_unaligned(self) -> pd.DataFrame:
        return self.unaligned.sort_values("words", ascending=False, kind="stable")

    def _write(self, path: Path, suffix: str, name: str | None) -> None:
        """TMX, TSV and XLSX hold the passages themselves, as translators' tools and `--alignment` read them."""
        passages = self.links[["source_text", "target_text", "confidence"]]
        headings = self.languages if len(set(self.languages)) == 2 else ("source", "target")
        sheet = passages.set_axis([*headings, "confidence"], axis="columns")
        if suffix == ".tmx":
            two_sided = (passages.source_text != "") & (passages.target_text != "")
            _save_tmx(passages[two_sided].itertuples(index=False), self.languages, path)
        elif suffix == ".tsv" and name is None:
            save_csv(sheet, path)
        elif suffix == ".xlsx" and name is None:
            save_xlsx({"links": sheet}, path)
        else:
            super()._write(path, suffix, name)


def differences(linked: Linked) -> list[str]:
    """What one text has and the other lacks, and whether the order differs, in a paragraph or none."""
    unaligned, remarks = linked.unaligned(), []
    for side, text in (("source", linked.source), ("target", linked.target)):
        passages = unaligned[unaligned.side == side]
        if passages.empty:
            continue
        longest = passages.loc[passages.words.idxmax()]
        remark = (
            f"Found only in {text.citation.name}: {counted(int(passages.words.sum()), 'word')} "
            f"in {counted(len(passages), 'passage')}"
        )
        if longest.words >= _SHORT_PASSAGE:
            remark += f", the longest of {longest.words:,} words, from “{_opening(longest.text, 40)}”"
        remarks.append(remark + ".")
    parts = linked.parts()
    large = parts[parts.source_last - parts.source_first >= min(_SMALL_PART, len(linked.pairs) // 10)]
    if not large.target_first.is_monotonic_increasing:
        remarks.append(
            "The translation has its parts in another order, and they were matched where they stand."
        )
    return [" ".join(remarks)] if remarks else []


def _shortened(unaligned: pd.DataFrame) -> pd.DataFrame:
    return unaligned.assign(text=[_opening(text, 240) for text in unaligned.text])


def _opening(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0].rstrip(".,;:") + "…"


def _save_tmx(units: Iterable[tuple[str, str, float]], languages: tuple[str, str], path: Path) -> None:
    """Each unit is a source passage, its translation and the confidence of the link."""
    from lxml import etree

    root = etree.Element("tmx", version="1.4")
    header = {
        "creationtool": "xling",
        "creationtoolversion": __version__,
        "segtype": "sentence",
        "o-tmf": "xling",
        "adminlang": "en",
        "srclang": languages[0],
        "datatype": "plaintext",
    }
    etree.SubElement(root, "header", header)
    body = etree.SubElement(root, "body")
    for source, target, confidence in units:
        unit = etree.SubElement(body, "tu")
        etree.SubElement(unit, "prop", type="x-confidence").text = f"{confidence:.3f}"
        for lang, text in zip(languages, (source, target), strict=True):
            variant = etree.SubElement(unit, "tuv", {_LANGUAGE: lang})
            etree.SubElement(variant, "seg").text = FORBIDDEN_IN_XML.sub(" ", text)
    path.write_bytes(etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True))

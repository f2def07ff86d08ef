"""The result of `fidelity`."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from xling.analyses.fidelity import summary
from xling.analyses.fidelity.arcs import chapter_starts
from xling.analyses.fidelity.passages import Checked
from xling.analyses.fidelity.review import copies, sheet
from xling.analyses.fidelity.review.book import Book, as_book, title_of
from xling.analyses.fidelity.review.earlier import Review, carried_over, has_writing
from xling.errors import InputError
from xling.formats.files import inner_suffix, read_file
from xling.report.blocks import Plot, Section, Table, Widget
from xling.report.result import Result
from xling.wording import counted
from xling.writing import refuse_input, write_whole

if TYPE_CHECKING:
    from xling.report.page import Page

_MEASURES = (
    "Measured on the passages that every translation has, with 95% intervals in brackets, from resampling "
    "stretches of the original. A freer translation draws more flags even where its feeling is intact."
)


class Fidelity(Result):
    """Where the feeling of a translation departs from its original's."""

    title = "Emotional fidelity"
    signed_columns = ("difference",)
    printed_rows = 10

    dimension: str
    segments: pd.DataFrame
    """Every passage, in order. `position` and `length` are in words of the original."""
    flags: pd.DataFrame
    """The findings, worst first, with `dismissed`, `accepted`, `comment` and `suggestion` to fill in."""
    fixed: pd.DataFrame
    """The findings of the earlier run, given as `baseline` or `dismissed`, that this one no longer has."""
    translations: pd.DataFrame
    measures: pd.DataFrame
    """Each translation's `flag_rate`, `drift_rate`, `tone` and `intensity`, with 95% intervals."""
    differences: pd.DataFrame
    """The same measures, `first` translation minus `second`."""
    chapters: pd.DataFrame
    window: int
    arcs: pd.DataFrame
    unaligned: pd.DataFrame
    _checks: list[Checked]
    _review: Review

    def above(self, drift: float) -> pd.DataFrame:
        """The judged segments whose drift is greater, except those dismissed and those in the `baseline`."""
        segments = self.segments
        above = segments[(segments.drift > drift) & segments.judged & ~segments.dismissed]
        return above[above.change == "new"] if self._review.baseline else above

    def summary(self) -> list[str]:
        paragraphs = summary.paragraphs(
            self._checks, self.translations, self.measures, self.differences, self.dimension
        )
        if earlier := self._review.baseline or self._review.dismissed:
            changes, fixed = self._not_dismissed(self.flags).change, self._not_dismissed(self.fixed)
            paragraphs.append(
                f"Since {earlier.citation.name}: {counted(int((changes == 'new').sum()), 'new finding')}, "
                f"{(changes == 'remaining').sum():,} remaining and {len(fixed):,} fixed.",
            )
        return paragraphs

    def printed_tables(self) -> dict[str, Any]:
        flags, columns = self._not_dismissed(self.flags), ["address", "drift", "kind", "words", "target"]
        if self._review.baseline:
            flags, columns = flags.sort_values("change", kind="stable"), ["change", *columns]
        if len(self._checks) > 1:
            columns = ["translation", *columns]
        return {} if flags.empty else {"flags": flags[columns]}

    def save(self, path: str | Path, name: str | None = None) -> Path:
        if name == "flags" and Path(path).suffix.lower() in sheet.SUFFIXES:
            return self.save_flags(path)
        return super().save(path, name)

    def save_flags(self, path: str | Path) -> Path:
        """Write the findings as a sheet (.xlsx, .csv, .tsv), or into a copy of the translation.

        A sheet that is there already keeps all that was written in it. A copy of a DOCX, XLIFF or PO file
        gets the open findings as comments or notes. A path with no suffix becomes a folder of such copies.
        """
        path = Path(path).expanduser()
        if path.is_dir() or not path.suffix:
            self._save_copies({path / name: file for name, file in self._annotatable().items()})
        elif path.suffix.lower() in sheet.SUFFIXES:
            self._save_sheet(path)
        else:
            self._save_copies({path: copies.only_file(self._annotatable(), path)})
        return path

    def _save_sheet(self, path: Path) -> None:
        earlier = self._review.dismissed
        updated = earlier.citation.path if earlier else None
        refuse_input(path, [file for file in self.provenance.paths if file != updated])
        flags, fixed, existing = self.flags, self.fixed, sheet.existing_sheet(path)
        if existing and not (earlier and earlier.citation.checksum == existing.citation.checksum):
            merged, fixed = carried_over(flags.assign(flagged=True), fixed, existing)
            flags = merged.drop(columns="flagged")
            if self._review.baseline:
                flags["change"] = self.flags.change
        rows = pd.concat([flags, fixed[has_writing(fixed)]], ignore_index=True)
        rows = rows.fillna(dict.fromkeys(rows.columns.drop("drift"), ""))
        with write_whole(path) as scratch:
            sheet.write_sheet(rows, scratch, existing or earlier)

    def _annotatable(self) -> dict[str, copies.TranslationFile]:
        """The translations' files that can hold notes, under the names that their copies get in a folder."""
        files = {}
        for number, checked in enumerate(self._checks):
            text = checked.linked.target
            for name, path in text.files.items() or [(text.citation.name, text.citation.path)]:
                if path and inner_suffix(path) in copies.FORMATS:
                    copy = Path(name).with_name(Path(name).name.removesuffix(".gz").removesuffix(".zip"))
                    free_name = f"{number + 1}-{copy}" if str(copy) in files else str(copy)
                    files[free_name] = copies.TranslationFile(number, name, path)
        if not files:
            raise InputError(
                "Findings are written into copies of DOCX, XLIFF and PO files, and no translation here is one. "
                "Write them to a sheet instead: .xlsx, .csv or .tsv."
            )
        return files

    def _save_copies(self, files: dict[Path, copies.TranslationFile]) -> None:
        for path in files:
            refuse_input(path, self.provenance.paths)
        for path, (translation, name, copied) in files.items():
            content = copies.annotated(
                self.book, translation, self.book["decisions"], name, read_file(copied)
            )
            with write_whole(path) as scratch:
                scratch.write_bytes(content)

    @cached_property
    def book(self) -> Book:
        """All that the reader of the page shows, as plain data."""
        overall = summary.overall(
            self._checks, self.translations, self.measures, self.differences, self.dimension
        )
        words = {"overall": overall, "notes": list(self.notes), "arc_caption": self._arc_caption()}
        return (
            as_book(self._checks, self.arcs, self.flags, self.fixed) | words | {"dimension": self.dimension}
        )

    def page(self) -> Page:
        page = super().page()
        reader = Section("", [Widget("fidelity/templates/page.html", self.book)])
        return replace(page, title=title_of(self._checks[0].linked.source), sections=[reader, *page.sections])

    def sections(self) -> list[Section]:
        sections = []
        if len(self._checks) > 1:
            measures = summary.side_by_side(self.measures, self.differences)
            sections.append(Section("The translations compared", [Table("compared", measures, _MEASURES)]))
        if any(self.chapters.chapter):
            chapters = self.chapters if len(self._checks) > 1 else self.chapters.drop(columns="translation")
            caption = (
                "The findings and the mean word scores of each chapter, as they stood when the page was made."
            )
            sections.append(Section("By chapter", [Table("chapters", chapters, caption)]))
        # The reader draws its own arcs, so that they can be clicked. These can be printed and taken away.
        if self.arcs.target_mean.notna().any():
            caption = f"{self._arc_caption()} Each stroke below marks a finding, and bands mark the chapters."
            sections.append(Section("The arcs for a paper", [Plot("arcs", self._draw_arcs, caption)]))
        return sections

    @staticmethod
    def _not_dismissed(flags: pd.DataFrame) -> pd.DataFrame:
        return flags[~sheet.is_ticked(flags.dismissed)]

    def _arc_caption(self) -> str:
        return f"The mean {self.dimension} of about {self.window:,} words at a time, on one scale for both languages."

    def _draw_arcs(self) -> Any:
        from xling.analyses.fidelity import figures

        flags = self.segments[self.segments.flagged & ~self.segments.dismissed]
        return figures.arcs(self.arcs, flags, chapter_starts(self._checks[0]), self.dimension)

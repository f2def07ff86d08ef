"""What every analysis returns."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TextIO, dataclass_transform

from xling.errors import InputError, unknown
from xling.provenance import Provenance
from xling.report import export
from xling.report.blocks import Block, Plot, Section, Table, blocks_in
from xling.report.cells import heading
from xling.report.table_view import TableView
from xling.report.terminal import as_text
from xling.report.terms import Terms
from xling.writing import write_whole

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from xling.report.page import Page


@dataclass_transform(kw_only_default=True, eq_default=False)
class _Fields(ABC):  # noqa: B024
    """Makes every subclass a dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(kw_only=True, repr=False, eq=False)(cls)


class Result(_Fields):
    """Numbers and tidy tables, with the signature of the settings that made them.

    A subclass is a dataclass whose public fields are its JSON fields. Its first table is the one that
    CSV output holds.
    """

    title: ClassVar[str]
    printed_rows: ClassVar[int] = 40
    signed_columns: ClassVar[tuple[str, ...]] = ()
    """The columns, in any of its tables, that hold differences and so always show their sign."""
    borrowed_terms: ClassVar[tuple[str, ...]] = ()
    """The other features whose columns and settings it uses."""

    provenance: Provenance
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.notes = tuple(dict.fromkeys([*self.notes, *self.provenance.caveats]))

    @abstractmethod
    def summary(self) -> list[str]:
        """The finding in plain words, a paragraph to an item. The first is the answer."""

    def sections(self) -> list[Section]:
        """The body of the report page."""
        tables = [
            Table(name, table, heading(name).capitalize(), rows=200) for name, table in self.tables.items()
        ]
        return [Section("Results", tables)]

    def printed_tables(self) -> dict[str, Any]:
        """The tables that the terminal and a notebook show."""
        return dict(list(self.tables.items())[:1])

    def data(self) -> dict[str, Any]:
        """The fields of the JSON output."""
        names = [field.name for field in fields(self) if field.name not in ("provenance", "notes")]
        return {name: getattr(self, name) for name in names if not name.startswith("_")}

    @property
    def signature(self) -> str:
        return self.provenance.signature

    @property
    def tables(self) -> dict[str, Any]:
        return self._own_tables()

    @property
    def figures(self) -> list[str]:
        """The names that `plot` and `save` accept."""
        return list(self._plots())

    def to_dict(self) -> dict[str, Any]:
        return export.plain(self._json_fields())

    def to_json(self) -> str:
        return "".join(self.json_pieces())

    def json_pieces(self) -> Iterator[str]:
        """The JSON a piece at a time, so that a large table is never held as one string."""
        return export.json_pieces(self._json_fields())

    def write_csv(self, file: TextIO) -> None:
        """Write the first table."""
        export.write_csv(_chosen("table", None, self._own_tables()), file)

    def plot(self, name: str | None = None) -> Figure:
        """The main figure, or the one of `figures` that is named."""
        from xling.report.style import drawn

        return drawn(_chosen("figure", name, self._plots()).draw)

    def save(self, path: str | Path, name: str | None = None) -> Path:
        """Write a page (.html), data (.json, .xlsx), a table (.csv, .tsv) or a figure (.svg, .pdf, .png).

        `name` picks one of `tables` or `figures`. A path with no suffix becomes a folder that holds the
        page, its tables and its figures.
        """
        path = Path(path).expanduser()
        if path.is_dir() or not path.suffix:
            self.page().save_folder(path)
        else:
            with write_whole(path, self.provenance.paths) as scratch:
                self._write(scratch, path.suffix.lower(), name)
        return path

    def page(self) -> Page:
        from xling.report.page import Page

        return Page(
            self.title,
            self.summary(),
            self.notes,
            self.sections(),
            self.provenance,
            self.signed_columns,
            self._terms,
        )

    def lent_sections(self) -> list[Section]:
        """Its sections for the page of another result, where one column's name may mean something else."""

        def lent(block: Block) -> Block:
            return replace(block, feature=self._feature) if isinstance(block, Table) else block

        return [Section(section.title, list(map(lent, section.blocks))) for section in self.sections()]

    @property
    def _feature(self) -> str:
        return type(self).__module__.removeprefix("xling.analyses.").partition(".")[0]

    @property
    def _terms(self) -> Terms:
        return Terms([self._feature, *self.borrowed_terms], type(self).__name__)

    def _json_fields(self) -> dict[str, Any]:
        words = {"summary": " ".join(self.summary()), "notes": self.notes, "signature": self.signature}
        return self.data() | words

    def _write(self, path: Path, suffix: str, name: str | None) -> None:
        match suffix:
            case ".html" | ".htm":
                path.write_text(self.page().html(), encoding="utf-8")
            case ".json":
                with path.open("w", encoding="utf-8") as file:
                    file.writelines(self.json_pieces())
            case ".csv" | ".tsv":
                tables = self._own_tables()
                if name is not None and name not in tables:
                    tables = self._every_table()
                export.save_csv(_chosen("table", name, tables), path)
            case ".xlsx":
                tables = self._every_table()
                export.save_xlsx({name: _chosen("table", name, tables)} if name else tables, path)
            case ".svg" | ".pdf" | ".png":
                from xling.report.style import rendered

                path.write_bytes(rendered(self.plot(name), suffix[1:]))
            case _:
                raise unknown(
                    "file type", suffix, [".html", ".json", ".csv", ".tsv", ".xlsx", ".svg", ".pdf", ".png"]
                )

    def _plots(self) -> dict[str, Plot]:
        return {block.name: block for block in blocks_in(self.sections()) if isinstance(block, Plot)}

    def _own_tables(self) -> dict[str, Any]:
        """As they are held, which for a very long one is not as a DataFrame."""
        return {name: value for name, value in self.data().items() if export.is_table(value)}

    def _every_table(self) -> dict[str, Any]:
        """Its own tables, then those that only the page shows."""
        tables = self.tables
        on_page = {
            block.name: block.frame for block in blocks_in(self.sections()) if isinstance(block, Table)
        }
        return tables | {name: frame for name, frame in on_page.items() if name not in tables}

    def _printed(self) -> list[TableView]:
        tables = (Table(name, table, "", self.printed_rows) for name, table in self.printed_tables().items())
        return [TableView(table, self._terms, self.signed_columns) for table in tables]

    def __str__(self) -> str:
        return as_text(self.summary(), self._printed())

    def __repr__(self) -> str:
        return "\n\n".join([str(self), *(f"Note: {note}" for note in self.notes)])

    def _repr_html_(self) -> str:
        from xling.report.page import notebook_html

        return notebook_html(self.summary(), self.notes, self._printed(), self.signature)


def _chosen(kind: str, name: str | None, available: dict[str, Any]) -> Any:
    if not available:
        raise InputError(f"This result has no {kind}.")
    if name is not None and name not in available:
        raise unknown(kind, name, available)
    return available[name or next(iter(available))]

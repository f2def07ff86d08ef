"""A report as one self-contained HTML page."""

import base64
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import jinja2

from xling.provenance import Provenance
from xling.report import cells
from xling.report.blocks import Plot, Section, Table, blocks_in
from xling.report.export import write_csv
from xling.report.references import Reference, references
from xling.report.table_view import TableView
from xling.report.terms import Terms
from xling.writing import is_input, refuse_input, write_whole

_FILE_LINK = re.compile(r'<a class="file" href="((?:tables|figures)/[\w-]+\.(?:csv|svg))">')


def _file_name(block: Table | Plot) -> str:
    return f"tables/{block.name}.csv" if isinstance(block, Table) else f"figures/{block.name}.svg"


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader(
            [jinja2.PackageLoader("xling.report"), jinja2.PackageLoader("xling", "analyses")]
        ),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.globals.update(file_name=_file_name, kind_of=lambda block: type(block).__name__)
    environment.filters.update(signed=cells.signed, cell=cells.cell)
    return environment


@dataclass
class Page:
    title: str
    summary: Sequence[str]
    notes: Sequence[str]
    sections: Sequence[Section]
    provenance: Provenance
    signed_columns: Sequence[str] = ()
    terms: Terms = field(default_factory=Terms)
    _drawings: dict[str, bytes] = field(default_factory=dict)

    def html(self, *, files_beside: bool = False) -> str:
        return _templates().get_template("page.html").render(page=self, files_beside=files_beside)

    def save_folder(self, folder: Path) -> None:
        """Write index.html, with the tables as CSV and the figures as SVG beside it, in place of an earlier report."""
        files = {
            folder / _file_name(block): self._content(block)
            for block in blocks_in(self.sections)
            if isinstance(block, Table | Plot)
        }
        index, inputs = folder / "index.html", self.provenance.paths
        files[index] = self.html(files_beside=True).encode()
        changed = {
            path: content
            for path, content in files.items()
            if not path.is_file() or path.read_bytes() != content
        }
        for path in changed:
            refuse_input(path, inputs)
        earlier = _FILE_LINK.findall(index.read_text("utf-8", "replace")) if index.is_file() else []
        for path, content in changed.items():
            with write_whole(path) as scratch:
                scratch.write_bytes(content)
        for path in {folder / name for name in earlier} - set(files):
            if not is_input(path, inputs):
                path.unlink(missing_ok=True)

    def _content(self, block: Table | Plot) -> bytes:
        if isinstance(block, Plot):
            return self._svg(block)
        text = io.StringIO()
        write_csv(block.frame, text)
        return text.getvalue().encode("utf-8-sig")

    def view(self, table: Table) -> TableView:
        return TableView(table, self.terms, self.signed_columns)

    @property
    def references(self) -> list[Reference]:
        """Of xling, the method and the data, by author."""
        of_data = [key for citation in self.provenance.citations for key in citation.references]
        return sorted(references(["xling", *self.terms.method_references, *of_data]), key=str)

    def image_address(self, plot: Plot) -> str:
        return "data:image/svg+xml;base64," + base64.b64encode(self._svg(plot)).decode()

    def _svg(self, plot: Plot) -> bytes:
        from xling.report.style import as_svg

        if plot.name not in self._drawings:
            self._drawings[plot.name] = as_svg(plot.draw)
        return self._drawings[plot.name]


def notebook_html(
    summary: Sequence[str], notes: Sequence[str], tables: Sequence[TableView], signature: str
) -> str:
    return (
        _templates()
        .get_template("notebook.html")
        .render(summary=summary, notes=notes, tables=tables, signature=signature)
    )

"""A report as one self-contained HTML page."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import jinja2

from xling.provenance import Provenance
from xling.report import cells
from xling.report.blocks import Block, Plot, Section, Table
from xling.report.export import save_csv
from xling.writing import write_whole


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("xling.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.globals.update(shown=cells.shown, kind_of=lambda block: type(block).__name__)
    environment.filters.update(signed=cells.signed, cell=cells.cell)
    return environment


@dataclass
class Page:
    title: str
    summary: Sequence[str]
    notes: Sequence[str]
    sections: Sequence[Section]
    provenance: Provenance
    _drawings: dict[str, bytes] = field(default_factory=dict)

    def html(self, *, files_beside: bool = False) -> str:
        return _templates().get_template("page.html").render(page=self, files_beside=files_beside)

    def save_folder(self, folder: Path) -> None:
        """Write index.html, with the tables as CSV and the figures as SVG beside it."""
        html, inputs = self.html(files_beside=True), self.provenance.paths
        for block in self._blocks():
            if isinstance(block, Table):
                with write_whole(folder / "tables" / f"{block.name}.csv", inputs) as path:
                    save_csv(block.frame, path)
            elif isinstance(block, Plot):
                with write_whole(folder / "figures" / f"{block.name}.svg", inputs) as path:
                    path.write_bytes(self._svg(block))
        with write_whole(folder / "index.html", inputs) as path:
            path.write_text(html, encoding="utf-8")

    def image_address(self, plot: Plot) -> str:
        return "data:image/svg+xml;base64," + base64.b64encode(self._svg(plot)).decode()

    def _svg(self, plot: Plot) -> bytes:
        from xling.report.style import drawn, rendered

        if plot.name not in self._drawings:
            self._drawings[plot.name] = rendered(drawn(plot.draw), "svg", dpi=150)
        return self._drawings[plot.name]

    def _blocks(self) -> list[Block]:
        return [block for section in self.sections for block in section.blocks]


def notebook_html(
    summary: Sequence[str], notes: Sequence[str], tables: Sequence[Table], signature: str
) -> str:
    template = _templates().get_template("notebook.html")
    return template.render(summary=summary, notes=notes, tables=tables, signature=signature)

"""Full references, as a reader cites them and as BibTeX. They are kept in data/references, a field to a line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from xling import folders
from xling.version import __version__
from xling.wording import listed

_XLING = f"""@misc{{xling,
  author = {{{{The xling authors}}}},
  title = {{xling: sentiment compared across languages}},
  howpublished = {{Computer software, version {__version__}}},
  year = {{2027}},
}}"""
_VENUES = ("journal", "booktitle", "publisher", "institution", "howpublished")


@dataclass(frozen=True)
class Reference:
    bibtex: str

    def field(self, name: str) -> str:
        found = re.search(rf"(?m)^\s*{name}\s*=\s*(.*?),?$", self.bibtex)
        return re.sub(r"[{}\\]", "", found[1]).replace("--", "–") if found else ""

    @property
    def short(self) -> str:
        """As it is cited in a sentence: "Solovyev and Ivleva 2024"."""
        names = [author.partition(",")[0] for author in self.field("author").split(" and ")]
        return f"{listed(names) if len(names) <= 2 else names[0] + ' et al.'} {self.field('year')}"

    def __str__(self) -> str:
        venue = next(filter(None, map(self.field, _VENUES)), "")
        volume, number = self.field("volume"), self.field("number")
        issue = f"{volume}({number})" if volume and number else volume or number
        address = f"https://doi.org/{self.field('doi')}" if self.field("doi") else self.field("url")
        parts = [
            f"{listed(self.field('author').split(' and '))} ({self.field('year') or 'n.d.'})",
            self.field("title"),
            ", ".join(filter(None, [venue, issue, self.field("pages")])),
        ]
        return f"{'. '.join(filter(None, parts))}. {address}".strip()


@cache
def known() -> dict[str, Reference]:
    texts = [
        _XLING,
        *(path.read_text("utf-8") for path in sorted(folders.shipped("references").glob("*.bib"))),
    ]
    entries = re.finditer(r"(?ms)^@\w+\{([^,]+),.*?^\}", "\n".join(texts))
    return {entry[1]: Reference(entry[0]) for entry in entries}


def references(keys: Iterable[str]) -> list[Reference]:
    """Those of the keys that are known, each once. A user's own catalogue entry may name others."""
    return [known()[key] for key in dict.fromkeys(keys) if key in known()]

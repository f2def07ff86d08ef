"""What a result's columns, settings and method are called in plain words.

A feature keeps these in a terms.toml in its folder, laid out like the one beside this file.
"""

import re
import tomllib
from collections import ChainMap
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from xling.languages.records import language
from xling.provenance import Citation, Provenance
from xling.report.blocks import Table
from xling.report.cells import heading
from xling.report.references import references
from xling.wording import listed

_LANGUAGE_SETTINGS = ("lang", "languages", "start")
_MANNERS = {"names": " (keeping names)", "paper": " (first lemma only, keeping names)"}
_COUNTED = re.compile(r"(\d+)@\w{8}")
"""How a signature abridges a long list."""
_SHARED = Path(__file__).with_name("terms.toml")
_FEATURES = Path(__file__).parents[1] / "analyses"


class Term(NamedTuple):
    label: str
    meaning: str = ""


class Terms:
    def __init__(self, features: Sequence[str] = (), result: str = "") -> None:
        """The first feature that defines a term has the say. `result` is the name of the result's class."""
        paths = [*(_FEATURES / feature / "terms.toml" for feature in features), _SHARED]
        self._files = [_read(path) for path in paths if path.is_file()]
        self._method = self._section("methods").get(result, {})

    def column(self, name: str, table: Table) -> Term:
        """A column that no file defines, such as one of the user's, has no meaning."""
        own = Terms([table.feature]) if table.feature else self
        found = own._section("tables").get(table.name, {}).get(name) or own._section("columns").get(name)
        term = Term(*found) if found else Term(heading(str(name)))
        return term._replace(label=table.headings.get(name, term.label))

    @property
    def method_references(self) -> list[str]:
        return [*self._method.get("references", []), *self._method.get("cites", [])]

    def methods(self, provenance: Provenance) -> str:
        """A paragraph for a paper's methods, with a sentence for each setting in the signature."""
        (_, version), *settings = provenance.settings.items()
        cited = "; ".join(reference.short for reference in references(self._method.get("references", [])))
        sentences = [
            f"The analysis was made with xling {version[0]}{f', following {cited}' if cited else ''}.",
            self._method.get("text", ""),
        ]
        citations = {str(citation): citation for citation in provenance.citations}
        sentences += [self._sentence(key, values, citations) for key, values in settings if values]
        return " ".join(filter(None, sentences))

    def _sentence(self, key: str, values: Sequence[str], citations: Mapping[str, Citation]) -> str:
        template = self._section("settings").get(key, f"The setting “{heading(key)}” was {{}}.")
        first, *others = values
        count = None if first in citations else _COUNTED.fullmatch(first)
        if isinstance(template, Mapping):
            cases = ["many"] if count else [] if others else [f"={first.partition('@')[0]}", "one"]
            template = next(template[case] for case in (*cases, "other") if case in template)
        if count:
            return template.format(f"{int(count[1]):,}")
        if key in _LANGUAGE_SETTINGS:
            values = [language(code).name if len(code) == 2 else code for code in values]
        if key == "lemmatiser":
            values = list(dict.fromkeys(map(_lemmatiser_in_words, values)))
        return template.format(listed([self._named(value, citations.get(value)) for value in values]))

    def _named(self, value: str, citation: Citation | None) -> str:
        if citation is None:
            return value
        if citation.credit and citation.name in self._section("names"):
            return self._section("names")[citation.name]
        cited = "; ".join(reference.short for reference in references(citation.references))
        return f"{citation.name} ({cited})" if cited else citation.name

    def _section(self, name: str) -> ChainMap[Any, Any]:
        return ChainMap(*(file.get(name, {}) for file in self._files))


def _lemmatiser_in_words(setting: str) -> str:
    """
    >>> _lemmatiser_in_words("ru=pymorphy3+names")
    'lemmas from pymorphy3 for Russian (keeping names)'
    """
    code, _, lemmatiser = setting.rpartition("=")
    name, _, manner = lemmatiser.partition("+")
    whose = f" for {language(code).name}" if code else ""
    return f"{'word forms' if name == 'none' else f'lemmas from {name}'}{whose}{_MANNERS.get(manner, '')}"


@cache
def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))

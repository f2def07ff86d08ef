import ast
import graphlib
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "xling").rglob("*.py")
}


def imported_by(code):
    """The package's modules that the code imports, in any form and at any depth."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in MODULES)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            for alias in node.names:
                yield from [name for name in (f"{node.module}.{alias.name}", node.module) if name in MODULES][
                    :1
                ]


IMPORTS = {module: set(imported_by(path.read_text("utf-8"))) for module, path in MODULES.items()}


def documented(heading):
    """The names in the first column of the table under this heading, in order."""
    section = (ROOT / "docs/architecture.md").read_text("utf-8").split(f"## {heading}")[1].split("\n## ")[0]
    return re.findall(r"`(\w+)/?`", " ".join(re.findall(r"(?m)^\|([^|]+)", section)))


def part(module, depth):
    return (module.split(".")[depth:] or [None])[0]


@pytest.mark.parametrize(
    "code", ["import xling.cli", "from xling import cli", "def f():\n from xling.cli import app"]
)
def test_every_form_of_import_is_seen(code):
    assert list(imported_by(code)) == ["xling.cli"]


def test_imports_run_one_way_through_the_documented_layers():
    layers = documented("Layers")
    assert {part(module, 1) for module in MODULES} - {None, "__main__"} == set(layers)
    # The package itself lists the public functions, so only the command line may import it.
    layers = [*layers[:-1], None, layers[-1], "__main__"]
    for module, imports in IMPORTS.items():
        for imported in imports:
            assert layers.index(part(imported, 1)) <= layers.index(part(module, 1)), (
                f"{module} imports {imported}"
            )


def test_a_feature_imports_no_other():
    inside = [module for module in MODULES if module.startswith("xling.analyses.")]
    assert {part(module, 2) for module in inside} == set(documented("Features"))
    for module in inside:
        used = {part(imported, 2) for imported in IMPORTS[module] if imported in inside}
        # The study is made of the others.
        assert part(module, 2) == "study" or used <= {part(module, 2), "inputs"}, module


def test_no_files_import_each_other_in_a_circle():
    assert set(graphlib.TopologicalSorter(IMPORTS).static_order()) == set(MODULES)


def test_no_name_is_given_to_two_classes():
    names = Counter(
        name for path in MODULES.values() for name in re.findall(r"(?m)^class (\w+)", path.read_text("utf-8"))
    )
    assert [name for name, classes in names.items() if classes > 1] == []


def test_the_command_line_starts_without_numerical_libraries():
    script = "import sys, xling.cli; print(sorted({'numpy', 'pandas', 'pyarrow'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"

import ast
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_imports_run_one_way_through_the_documented_layers():
    table = (ROOT / "docs/architecture.md").read_text("utf-8").split("## Layers")[1].split("\n## ")[0]
    layers = re.findall(r"`(\w+)`", " ".join(re.findall(r"(?m)^\|([^|]+)", table)))
    for path in (ROOT / "xling").rglob("*.py"):
        layer = path.relative_to(ROOT / "xling").parts[0].removesuffix(".py")
        if layer.startswith("__"):
            continue
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "xling":
                for imported in node.module.split(".")[1:2] or [alias.name for alias in node.names]:
                    assert layers.index(imported) <= layers.index(layer), f"{path} imports {imported}"


def test_the_command_line_starts_without_numerical_libraries():
    script = "import sys, xling.cli; print(sorted({'numpy', 'pandas', 'pyarrow'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"

"""--help in plain words. Typer's own shows Python's types, and cuts long option names."""

from collections.abc import Iterable
from enum import Enum
from typing import Any

from typer.core import TyperCommand, TyperGroup

_WIDEST_NAME = 28


class PlainHelp:
    """For a command or a group. Typer's contexts and parameters have no public types."""

    def collect_usage_pieces(self: Any, context: Any) -> list[str]:
        if isinstance(self, TyperGroup):
            return ["COMMAND", "[OPTIONS]"]
        return [*(_argument(item) for item in self.params if item.param_type_name == "argument"), "[OPTIONS]"]

    def format_help(self: Any, context: Any, formatter: Any) -> None:
        self.format_usage(context, formatter)
        self.format_help_text(context, formatter)
        rows = [
            (command.rich_help_panel or "Commands", name, command.help.partition("\n\n")[0])
            for name, command in getattr(self, "commands", {}).items()
        ]
        rows += [_row(item) for item in self.get_params(context) if not item.hidden]
        for panel in dict.fromkeys(panel for panel, _, _ in rows):
            with formatter.section(panel):
                formatter.write_dl([row[1:] for row in rows if row[0] == panel], col_max=_WIDEST_NAME)
        if self.epilog:
            formatter.write(f"\n{self.epilog}\n")


class Command(PlainHelp, TyperCommand):
    pass


class Group(PlainHelp, TyperGroup):
    pass


def _argument(item: Any) -> str:
    name = item.metavar or item.name.upper()
    if "[" in name:
        return name
    if item.nargs == -1 and not name.endswith("..."):
        name += "..."
    return name if item.required else f"[{name}]"


def _row(item: Any) -> tuple[str, str, str]:
    if item.param_type_name == "argument":
        return "Arguments", _argument(item), item.help or ""
    names = ", ".join(sorted([*item.opts, *item.secondary_opts], key=len))
    panel, text = item.rich_help_panel or "Options", item.help or ""
    if item.is_flag:
        return panel, names, text
    if item.default not in (None, "", (), []):
        text += f" By default, {item.default}."
    return panel, f"{names} {item.metavar or _placeholder(item.default, item.name)}", text.strip()


def _placeholder(default: object, name: str) -> str:
    if isinstance(default, Enum):
        choices: Iterable[Enum] = type(default)
        return "|".join(choice.value for choice in choices)
    return "N" if isinstance(default, int | float) else name.upper()

"""Gathers the subcommands: each module in `commands` defines a function of its own name."""

import atexit
import gc
import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

from adapters.cli import commands
from adapters.config.location import GIVEN
from adapters.console import prepare_streams

# The order of `--help`. A command that is not named here comes last.
_PANELS = {
    "Play": "play learn pad score",
    "Host": "init run doctor status tables chats",
    "Steer a host": "close retry block unblock allow disallow erase drain",
    "Keep its data": "backup restore export transfer",
}
_ENV_FILE = "The settings. Default: .env here, or else the file that `paizhuo init` wrote."


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuses an option given twice, of which Typer would drop the first value."""
        _values, _rest, given = self.make_parser(ctx).parse_args(list(args))
        for option in given:
            takes_one = isinstance(option, TyperOption) and not (option.multiple or option.is_flag)
            if takes_one and given.count(option) > 1:
                ctx.fail(f"{option.opts[0]} is given twice. Keep one.")
        return super().parse_args(ctx, args)


class _CommandWithSettings(_Command):
    """Takes `--env-file` after its own name as well as before it."""

    def get_params(self, ctx: Any) -> list[Any]:
        shared = [param for param in ctx.parent.command.params if param.name == "env_file"]
        return [*shared, *super().get_params(ctx)]

    def invoke(self, ctx: Any) -> Any:
        given = ctx.params.pop("env_file") or ctx.parent.params["env_file"]
        before = GIVEN.set(Path(os.path.expanduser(given)) if given else None)  # noqa: PTH111
        try:
            return super().invoke(ctx)
        finally:
            GIVEN.reset(before)


def main() -> None:
    # Collecting the libraries' objects on the way out would add a quarter to a short command.
    atexit.register(gc.freeze)
    # Computer players multiply small matrices, over which OpenBLAS's other threads only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    prepare_streams()
    make_app(sys.argv[1:])()


def make_app(words: Sequence[str]) -> typer.Typer:
    """If the words begin with a subcommand, no other is loaded."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_paizhuo)
    panels = {name: panel for panel, names in _PANELS.items() for name in names.split()}
    for module in pkgutil.iter_modules(commands.__path__):
        panels.setdefault(module.name, "Check games and records")
    for name in [word for word in words[:1] if word in panels] or panels:
        panel = panels[name]
        loaded = importlib.import_module(f"{commands.__name__}.{name}")
        kind = _CommandWithSettings if panel in _PANELS and name != "score" else _Command
        app.command(cls=kind, rich_help_panel=panel)(getattr(loaded, name))
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"paizhuo {version('paizhuo')}")
        raise typer.Exit


def _paizhuo(
    _version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the release and exit."
        ),
    ] = False,
    env_file: Annotated[str | None, typer.Option(metavar="FILE", help=_ENV_FILE)] = None,
) -> None:
    """A host for Chinese table games in chats and the terminal."""

"""Gathers the subcommands: each module in `commands` defines a function of its own name."""

import importlib
import pkgutil

import typer

from adapters.cli import commands


def main() -> None:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback(help="A host for Chinese card games in chats and the terminal.")(lambda: None)
    for module in pkgutil.iter_modules(commands.__path__):
        loaded = importlib.import_module(f"{commands.__name__}.{module.name}")
        app.command()(getattr(loaded, module.name))
    app()

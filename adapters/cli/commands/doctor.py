"""`paizhuo doctor`: whether `paizhuo run` will work, and if not, what to do."""

from typing import Annotated

import typer


def doctor(
    rehearse: Annotated[
        bool,
        typer.Option("--rehearse", help="Then try each kind of call in a chat of your choice."),
    ] = False,
    chat: Annotated[
        str | None,
        typer.Option(
            metavar="PLATFORM:ID",
            help="Rehearse in this chat. Without it, you are asked to send a command in one.",
        ),
    ] = None,
) -> None:
    """Check the settings, the database and the tokens, and print the invite links."""
    import logging

    from adapters.config.location import command
    from adapters.service.checks import examine
    from adapters.service.report import Report
    from adapters.service.startup import operator_settings

    # The report says all, and the libraries' warnings would only alarm.
    logging.basicConfig(handlers=[logging.NullHandler()])
    with operator_settings() as settings:
        report = Report(settings.secrets)
        for finding in examine(settings):
            report.add(finding)
        if (rehearse or chat) and not report.has_failed:
            from adapters.service.rehearsal.starting import rehearse_on_platforms

            rehearse_on_platforms(settings, chat, report)
    if report.has_failed:
        typer.echo(f"\nMend what failed, then run `{command('doctor')}` again.")
        raise typer.Exit(1)
    typer.echo(f"\nAll is ready. Start the bot with `{command('run')}`, and send /play in a chat.")

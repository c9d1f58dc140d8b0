"""`paizhuo doctor`: whether `paizhuo run` will work, and if not, what to do."""

import typer


def doctor() -> None:
    """Check the settings, the database and the tokens, and print the invite links."""
    import logging

    from adapters.service.checks import examine
    from adapters.service.redaction import Redactor
    from adapters.service.startup import operator_settings

    logging.disable()  # the report says all, and the libraries' warnings would only alarm
    colours = {"ok": "green", "note": "yellow", "FAIL": "red"}
    failed = False
    with operator_settings() as settings:
        redact = Redactor(settings.secrets).without_secrets
        for subject, verdict, lines in examine(settings):
            failed |= verdict == "FAIL"
            label = typer.style(f"{verdict:<5}", fg=colours.get(verdict), bold=True)
            typer.echo(f"{label}{subject:<10}" + redact(f"\n{'':15}".join(lines)))
    if failed:
        typer.echo("\nMend what failed, then run `paizhuo doctor` again.")
        raise typer.Exit(1)
    typer.echo("\nAll is ready. Start the bot with `paizhuo run`, and send /play in a chat.")

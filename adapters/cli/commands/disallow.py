"""`paizhuo disallow`: the way back from `paizhuo allow`."""

from typing import Annotated

import typer


def disallow(
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ID]...", help="From `paizhuo chats --allowed`."),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Drop the whole list, which opens the bot to everybody.")
    ] = False,
) -> None:
    """Take chats off the list of a private bot."""
    from adapters.service.operating.steering import named, say, steering, targets_named
    from adapters.service.startup import WrongUse

    with steering() as host:
        if everything == bool(ids):
            raise WrongUse("Give either ids from `paizhuo chats --allowed`, or --all.")
        listed = host.listed("allowed")
        targets = targets_named(host, ids) if ids else list(map(host.find, listed))
        if listed and not everything and {target.id for target in targets} >= set(listed):
            raise WrongUse(
                "That would empty the list, and so open the bot to everybody. Allow another chat "
                "first, or say so with `paizhuo disallow --all`."
            )
        for target in targets:
            say(f"{named(target)} {'is off' if host.disallow(target) else 'was not on'} the list.")
    if everything:
        say("The bot is open to everybody who is not blocked.")

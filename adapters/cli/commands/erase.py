"""`paizhuo erase`: `/forget`, for a person who asks the operator instead."""

from typing import Annotated

import typer


def erase(
    person: Annotated[str, typer.Argument(help="Their id, from `paizhuo chats --people`.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Erase a person for good, as /forget does. Their hands stay in the totals under a number."""
    import sys

    from adapters.service.operating.steering import named, say, steering, targets_named
    from adapters.service.startup import WrongUse

    with steering() as host:
        (target,) = targets_named(host, [person])
        if target.person is None:
            raise WrongUse(f"{target.id} is no person known here. See `paizhuo chats --people`.")
        if not yes:
            if not sys.stdin.isatty():
                raise WrongUse(f"This erases {named(target)} for good. Add --yes to do it.")
            typer.confirm(f"Erase {named(target)} for good?", abort=True, err=True)
        host.erase(target.person.id)
    say(f"{named(target)} is erased. Backups and exports are not changed.")

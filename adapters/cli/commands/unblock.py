"""`paizhuo unblock`: the way back from `paizhuo block`."""

from adapters.cli.arguments import ChatIds


def unblock(ids: ChatIds) -> None:
    """Let a blocked chat or person use the bot again."""
    from adapters.service.operating.steering import named, say, steering, targets_named

    with steering() as host:
        for target in targets_named(host, ids):
            say(f"{named(target)} {'is no longer' if host.unblock(target) else 'was not'} blocked.")

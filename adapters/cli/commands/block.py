"""`paizhuo block`: shuts out a group, a server or a person."""

from adapters.cli.arguments import ChatIds


def block(ids: ChatIds) -> None:
    """Refuse a chat's or person's commands. A person leaves their tables; a group's close."""
    from adapters.service.operating.showing import counted
    from adapters.service.operating.steering import named, say, steering, targets_named

    with steering() as host:
        for target in targets_named(host, ids):
            tables = host.block(target)
            gone = f", and gone from {counted(tables, 'table')}" if tables else ""
            say(f"{named(target)} is blocked{gone}.")

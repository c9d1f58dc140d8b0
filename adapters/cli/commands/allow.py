"""`paizhuo allow`: keeps a private bot to a list of chats."""

from adapters.cli.arguments import ChatIds


def allow(ids: ChatIds) -> None:
    """Put chats on the list of a private bot. While there is a list, all others are refused."""
    from adapters.service.operating.showing import counted
    from adapters.service.operating.steering import named, say, steering, targets_named

    with steering() as host:
        for target in targets_named(host, ids):
            host.allow(target)
            still = " It is blocked all the same." if target.id in host.listed("blocked") else ""
            say(f"{named(target)} is on the list.{still}")
        listed = counted(len(host.listed("allowed")), "chat")
        say(f"The bot is private, and keeps to {listed}. Every other group is refused.")

"""Removes from typed text what must not be shown."""


def printable(text: str) -> str:
    """Without line ends, escape sequences, or marks that turn the writing around."""
    return "".join(c if c.isprintable() else " " * c.isspace() for c in text)

"""The painter's own process: specs come in on standard input, and PNGs go out in the same order.

Each is preceded by its length. It ends with its input, so it never outlives the host.
"""

import os
import signal
import sys

import msgspec

LENGTH_BYTES = 4
PNG_MARK = b"\x89PNG"  # any other answer is the name of an error
_NICENESS = 5  # on a busy machine, presses come before pictures


def framed(content: bytes) -> bytes:
    return len(content).to_bytes(LENGTH_BYTES) + content


def _serve() -> None:
    from bot.pictures.drawing import draw  # the host imports this module, and needs no Pillow

    specs, pictures = sys.stdin.buffer, sys.stdout.buffer
    while spec := specs.read(int.from_bytes(specs.read(LENGTH_BYTES))):
        try:
            answer = draw(msgspec.json.decode(spec))
        except Exception as error:
            answer = type(error).__name__.encode()  # its message might name a card
        pictures.write(framed(answer))
        pictures.flush()


if __name__ == "__main__":
    # A stop signals the host's whole group, and the host's last letters need their pictures.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # the host was killed: nothing to report
        os.nice(_NICENESS)
    _serve()

"""Reads a page's frame with no knowledge of its fields, so that a new one is read too."""


def parts_of(frame):
    """Every object in it, at any depth."""
    parts = [frame]
    for part in parts:
        if isinstance(part, dict):
            yield part
        if isinstance(part, dict | list):
            parts += part.values() if isinstance(part, dict) else part


def faces_in(frame):
    return [part["face"] for part in parts_of(frame) if part.get("face", "back") != "back"]


def as_typed(face):
    """Named as `picture_reader` names it. A bare rank is no card."""
    shape, corner, name, _mark = face.split("|")
    return corner if shape != "playing" else corner + name if name else ""


def words_in(part):
    """All of its text, a line for each line or label. Faces and pictures are left out."""
    if isinstance(part, dict):
        unread = ("face", "faces", "image", "images", "labels", "data", "deal", "id")
        return [
            line for name, each in part.items() if name not in unread for line in words_in(each)
        ]
    if not isinstance(part, list):
        return [part] if isinstance(part, str) else []
    if part and all(isinstance(span, list) and span and isinstance(span[0], str) for span in part):
        return ["".join(span[0] for span in part)]
    return [line for each in part for line in words_in(each)]

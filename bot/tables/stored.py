"""The base of all that a table's document holds. People appear in it only as numbers."""

import msgspec


class Stored(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """An unknown field stops the loading, as saving would lose it.

    A field at its default is not written. So a new field needs a default, and changing one needs
    a migration.
    """

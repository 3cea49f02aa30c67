"""Links, for a screen that shares its documents. Apart from the rest, as only such a screen needs compression."""

from calculators.documents.transfer import Importer, packed, unpacked

__all__ = ["Importer", "packed", "unpacked"]

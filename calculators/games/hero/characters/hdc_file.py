"""The XML of a HERO Designer file, as elements and their attributes."""

from collections.abc import Iterator
from typing import NoReturn

from calculators import InputError

# A portrait inside the file can take a few megabytes.
MOST_BYTES = 10_000_000
_MOST_ELEMENTS = 20_000
_DEEPEST = 40
_LARGEST_NUMBER = 10_000


def refuse(cause: str) -> NoReturn:
    raise InputError("", f"That HERO Designer file cannot be read: {cause}.")


class Element:
    def __init__(self, tag: str, attributes: dict[str, str]) -> None:
        self.tag, self.attributes = tag, attributes
        self.children: list[Element] = []

    def child(self, tag: str) -> "Element":
        """The first with this tag, or an empty one."""
        return next((each for each in self.children if each.tag == tag), Element(tag, {}))

    def descendants(self) -> Iterator["Element"]:
        for child in self.children:
            yield child
            yield from child.descendants()

    def text(self, name: str) -> str:
        return " ".join(self.attributes.get(name, "").split())

    def says_yes(self, name: str) -> bool:
        return self.text(name).lower() == "yes"

    def number(self, name: str) -> float:
        """0 if it is missing."""
        try:
            value = float(self.text(name) or 0)
        except ValueError:
            refuse(f"{name} of {self.text('ALIAS')[:40] or self.tag} is not a number")
        if not abs(value) <= _LARGEST_NUMBER:
            refuse(f"{name} of {self.text('ALIAS')[:40] or self.tag} is past {_LARGEST_NUMBER:,}")
        return value

    def whole(self, name: str) -> int:
        return round(self.number(name))


def read_xml(content: bytes) -> Element:
    """The root element. Expat is part of the interpreter, where ElementTree would be a further download."""
    from xml.parsers import expat

    if len(content) > MOST_BYTES:
        refuse(f"it is over {MOST_BYTES // 1_000_000} MB. Save it without its picture")
    document = Element("", {})
    open_elements = [document]
    count = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal count
        count += 1
        if count > _MOST_ELEMENTS or len(open_elements) > _DEEPEST:
            refuse("it has far more parts than any character")
        element = Element(tag, attributes)
        open_elements[-1].children.append(element)
        open_elements.append(element)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: open_elements.pop()
    # Entities can make a small file swell without end.
    parser.StartDoctypeDeclHandler = lambda *_: refuse("it has a DOCTYPE, which HERO Designer never writes")
    try:
        parser.Parse(content, True)
    except InputError:
        raise
    except (expat.ExpatError, LookupError, ValueError) as error:
        refuse(f"it is damaged or cut short ({error})")
    return document.children[0]

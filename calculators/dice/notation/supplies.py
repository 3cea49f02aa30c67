"""Where a roll's faces come from: a roller, or real dice as they were typed."""

from collections.abc import Iterator, Sequence

from calculators.dice.rolling import Roller


class FacesError(ValueError):
    """Typed faces that do not fit the roll. The message says how."""


class NextDieError(FacesError):
    """The typed faces ran out, and there is no roller to supply the die named by `sides`."""

    def __init__(self, sides: str) -> None:
        super().__init__(f"needs another face, of a d{sides}")
        self.sides = sides


class Faces:
    """Gives the `typed` faces in order, and then rolled ones."""

    def __init__(self, roller: Roller | None, typed: Sequence[int] = ()) -> None:
        self.roller, self.left = roller, list(reversed(typed))

    def __call__(self, name: str, faces: range, passed: frozenset[int]) -> Iterator[int]:
        while self.left:
            if (face := _read(self.left.pop(), faces)) not in passed:
                yield face
        if self.roller is None:
            raise NextDieError(sides_text(faces))
        # Rerolling until a face changes is one roll among the other faces.
        others = [face for face in faces if face not in passed] if passed else faces
        for side in self.roller.faces(name, len(others)):
            yield others[side - 1]


def sides_text(faces: range) -> str:
    """What follows the d: F for a Fate die, and c for a coin."""
    return {-1: "F", 0: "c"}.get(faces.start, str(len(faces)))


def _read(typed: int, faces: range) -> int:
    """A d10 shows its 10 as 0, and percentile dice their 100 as 00."""
    face = len(faces) if typed == 0 and len(faces) in (10, 100) else typed
    if face not in faces:
        raise FacesError(f"has {typed}, which a d{sides_text(faces)} cannot show")
    return face

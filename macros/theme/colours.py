"""Turns any accent into the two shades that can be read on light pages and on dark."""

from collections.abc import Mapping

Colour = tuple[float, ...]

# The pages' backgrounds in theme.css, and what a shade is mixed with until it stands out from each.
_GROUNDS = {"light": ("#fbf7ee", "#000000"), "dark": ("#17161c", "#ffffff")}
# Above WCAG's 4.5, as an accent is also read on a tint of itself.
_LEAST_CONTRAST = {"light": 5.6, "dark": 7.5}
_STEPS = 50


def readable_shades(accent: Mapping[str, str]) -> dict[str, str]:
    """`accent` has a "light" shade, a "dark" one, or both. One that is readable already is kept as it is."""
    shades = {}
    for scheme, (ground, extreme) in _GROUNDS.items():
        wanted = channels(accent.get(scheme) or next(iter(accent.values())))
        mixes = (_mix(wanted, channels(extreme), step / _STEPS) for step in range(_STEPS + 1))
        shade = next(mix for mix in mixes if contrast(mix, channels(ground)) >= _LEAST_CONTRAST[scheme])
        shades[scheme] = "#" + bytes(round(channel) for channel in shade).hex()
    return shades


def channels(colour: str) -> Colour:
    return tuple(bytes.fromhex(colour.removeprefix("#")))


def _mix(first: Colour, second: Colour, share: float) -> Colour:
    return tuple(start + (end - start) * share for start, end in zip(first, second, strict=True))


def contrast(first: Colour, second: Colour) -> float:
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    """As WCAG 2 defines it."""
    shares = (channel / 255 for channel in colour)
    red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue

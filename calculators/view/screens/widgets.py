"""The elements that the page's script acts on."""

from calculators.documents.kinds import to_json
from calculators.view.html import Content, Html, tag

_UNRESERVED = frozenset(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~")


def does(action: str, /, **values: object) -> str:
    """The value of `data_action`, on a button, a form or a file input."""
    return to_json([action, values])


def button(label: Content, action: str, /, **attributes: object) -> Html:
    """`action` comes from `does`. Inside a form, it sends that form's controls too, and leaves their text."""
    return tag("button", label, type="button", data_action=action, **attributes)


def form(action: str, /, *content: Content, live: bool = False, **attributes: object) -> Html:
    """Sends `action` when submitted, or, if live, on each edit. Give each form an `id`."""
    return tag("form", content, data_action=action, data_live=live, novalidate=True, **attributes)


def address(view: str, /, **query: str) -> str:
    return "?" + "&".join(f"{name}={_quoted(value)}" for name, value in {"view": view, **query}.items())


def _quoted(text: str) -> str:
    # urllib.parse would add itself and ipaddress to every visitor's download.
    return "".join(chr(byte) if byte in _UNRESERVED else f"%{byte:02X}" for byte in text.encode(errors="replace"))


def element_id(*names: str) -> str:
    """An id that is stable, distinct and safe, whatever a user has called something."""
    return "-".join(
        name if name.isascii() and name.isalnum() else "_" + name.encode(errors="replace").hex() for name in names
    )


def export_button(label: str, key: str, name: str, /, **attributes: object) -> Html:
    """Saves one stored document as a file, which the script does by itself."""
    return tag("button", label, type="button", data_export=key, data_name=name, **attributes)


def import_button(label: str, accept: str = "") -> Html:
    """Sends the action "import" with a file. `accept` lists suffixes besides .json, with commas between."""
    types = ",".join(filter(None, (".json", "application/json", accept)))
    picker = tag("input", type="file", accept=types, data_action=does("import"))
    return tag("label", label, picker, class_="button file")

"""What a site takes from Material for MkDocs: the style sheet's rules for text, and a few icons."""

import re
from importlib.resources import files
from pathlib import Path

_TEMPLATES = Path(str(files("material"))) / "templates"

ICONS = {
    "menu": "menu",
    "search": "magnify",
    "back": "arrow-left",
    "close": "close",
    "chevron": "chevron-right",
    "dark": "weather-night",
    "light": "weather-sunny",
    "waiting": "progress-download",
    "ready": "cloud-check-outline",
    "updated": "update",
    "incomplete": "cloud-alert",
    "off": "cloud-outline",
    "note": "feather",
    "tip": "lightbulb-on-outline",
    "question": "help-circle-outline",
    "quote": "format-quote-close",
    "success": "check-bold",
    "warning": "alert",
    "danger": "skull",
}

_UNUSED_SELECTOR = re.compile(
    # Its frame, which we replace.
    r"\.md-(?!typeset(?![\w-])|button)|\[data-(md-color-(primary|accent|switching)|preview|md-scrolllock)"
    r"|:root>\*|::-webkit-scrollbar"
    # Callouts and folds, which callouts.css draws. A floating callout's class, `inline`, is also that of our forms.
    r"|admonition|details|summary|\.inline"
    # Features that need its script, or an extension that pages don't have.
    r"|\.(tabbed|critic|keys|focus-visible|arithmatex|katex|mermaid|twemoji|emojione|gemoji|giscus|result|lg|x+l)"
    r"|columnheader|__comments|data-md-copying"
)
_RULE = re.compile(r"([^{}]+)\{([^{}]*)\}")
_KEYFRAMES = re.compile(r"@keyframes[^{]*\{(?:[^{}]*\{[^{}]*\})*\}")
_EMPTY_BLOCK = re.compile(r"(?<![^{}])[^{}]+\{\}")
_TOP_LEVEL_COMMA = re.compile(r",(?![^(]*\))")
_VARIABLE = re.compile(r"""(?<=[{;])(--md-[\w-]+):(?:'[^']*'|"[^"]*"|[^;}])*;?""")


def text_styles(direction: str) -> str:
    """Material's style sheets, less all that no page of ours can match."""
    sheets = (next(_TEMPLATES.glob(f"assets/stylesheets/{name}.*.min.css")) for name in ("main", "palette"))
    css = "".join(sheet.read_text("utf-8") for sheet in sheets)
    css = _KEYFRAMES.sub("", re.sub(r'@charset "UTF-8";|/\*.*?\*/', "", css, flags=re.DOTALL))
    other_direction = "[dir=rtl]" if direction == "ltr" else "[dir=ltr]"

    def trimmed(rule: re.Match[str]) -> str:
        selectors = _TOP_LEVEL_COMMA.split(rule[1])
        used = [each for each in selectors if not _UNUSED_SELECTOR.search(each) and other_direction not in each]
        return f"{','.join(used)}{{{rule[2]}}}" if used else ""

    rules = _RULE.sub(trimmed, css)
    css = _VARIABLE.sub(lambda variable: variable[0] if f"var({variable[1]})" in rules else "", rules)
    while _EMPTY_BLOCK.search(css):
        css = _EMPTY_BLOCK.sub("", css)
    return css


def icon(name: str) -> str:
    """The SVG of one of `ICONS`."""
    return (_TEMPLATES / f".icons/material/{ICONS[name]}.svg").read_text("utf-8")

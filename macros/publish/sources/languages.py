"""Which language a page is in: as its front matter says, or as the place of a translation shows."""

import re

from macros.pages.source import Source

_CODE = re.compile("[a-zA-Z]{2,3}(?:[-_][a-zA-Z0-9]{2,8})*")
_TRANSLATIONS = re.compile("locali[sz]ations?|translations?|locales?|i18n|l10n|lang", re.IGNORECASE)
# Only languages that games are often translated into, as rarer names and codes are also ordinary words.
_LANGUAGES = {
    "arabic": "ar",
    "bulgarian": "bg",
    "catalan": "ca",
    "chinese": "zh",
    "croatian": "hr",
    "czech": "cs",
    "danish": "da",
    "dutch": "nl",
    "english": "en",
    "finnish": "fi",
    "french": "fr",
    "german": "de",
    "greek": "el",
    "hebrew": "he",
    "hungarian": "hu",
    "italian": "it",
    "japanese": "ja",
    "korean": "ko",
    "norwegian": "nb",
    "persian": "fa",
    "polish": "pl",
    "portuguese": "pt",
    "romanian": "ro",
    "russian": "ru",
    "serbian": "sr",
    "slovak": "sk",
    "spanish": "es",
    "swedish": "sv",
    "thai": "th",
    "turkish": "tr",
    "ukrainian": "uk",
    "vietnamese": "vi",
}
_REGIONAL_CODE = re.compile(f"(?:{'|'.join(_LANGUAGES.values())})(?:[-_](?:[a-zA-Z]{{2}}|Han[st]))?")


def language_of(page: Source, default: str) -> str:
    """A code such as "pt-BR". `es/combat.md`, `combat.es.md` and `translations/spanish.md` are all in Spanish."""
    given = page.meta.get("lang") or page.meta.get("language")
    # A monster's `language` may well be "Orc".
    if isinstance(given, str) and (_REGIONAL_CODE if "lang" not in page.meta else _CODE).fullmatch(given):
        return given.replace("_", "-")
    *folders, name = page.path.rpartition(".")[0].split("/")
    start = next((number for number, folder in enumerate(folders, 1) if _TRANSLATIONS.fullmatch(folder)), None)
    translated = [*folders, name][start:] if start else []
    for part in (*folders[:1], *name.split(".")[1:], *translated):
        if _REGIONAL_CODE.fullmatch(part):
            return part.replace("_", "-")
    words = re.findall("[a-z]+", " ".join(translated).lower())
    return next((_LANGUAGES[word] for word in words if word in _LANGUAGES), default)

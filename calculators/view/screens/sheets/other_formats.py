"""Adding characters from a file or from pasted text, which may be in a format of the game's own."""

from calculators.core.errors import InputError
from calculators.core.wording import listed
from calculators.documents.kinds import from_json, to_json
from calculators.documents.store import fresh_id
from calculators.view.screens.importing import import_file
from calculators.view.screens.sheets.character import Character, Track
from calculators.view.screens.sheets.declaration import Imported, sheet_of
from calculators.view.screens.sheets.saved import add
from calculators.view.screens.visit import Action, Visit

_LINK = "view=shared#"


def _add_imported(visit: Visit, imported: Imported) -> None:
    names, remarks = [], []
    for character in imported.characters:
        names.append(add(visit, character)[1].name)
        if names[-1] != character.title:
            remarks.append(f"“{character.title}” was taken, so both are kept.")
    visit.did(f"adding {listed(names)}")
    visit.say("\n".join([f"Added {listed(names) or 'nobody'}.", *remarks, *imported.remarks]))


def _add_or_update(visit: Visit, imported: Imported) -> None:
    """If a name is here already, the characters are imported as a file of ours would be, which offers an update."""
    kind = sheet_of(visit).kind
    saved = {each.name.casefold(): (identity, each) for identity, each in visit.store.all(kind).items()}
    if saved.keys().isdisjoint(each.name.casefold() for each in imported.characters):
        _add_imported(visit, imported)
        return
    documents = {}
    for character in imported.characters:
        identity, mine = saved.pop(character.name.casefold(), (fresh_id(), None))
        newer = _updated(mine, character, imported) if mine else character
        documents[kind.key(identity)] = from_json(kind.text(newer))
    text = to_json({"format": "tableside", "version": 1, "documents": documents})
    import_file(visit, Action("import", {"text": text}))
    visit.say("\n".join(filter(None, (visit.message, *imported.remarks))))


def _updated(mine: Character, newer: Character, imported: Imported) -> Character:
    """Another program's file knows nothing of what has happened at this table."""
    kept = {name: getattr(mine, name) for name in ("in_party", "allowed", "extra", *imported.keeps)}
    tracks = {name: each for name, each in newer._asdict().items() if isinstance(each, Track)}
    worn = {name: track._replace(lost=getattr(mine, name).lost) for name, track in tracks.items()}
    updated = newer._replace(**worn | kept)
    return imported.merge(mine, updated) if imported.merge else updated


def add_from_file(visit: Visit, action: Action) -> None:
    formats = sheet_of(visit).options.get("formats", {})
    suffix = "." + action.file.name.rpartition(".")[2].lower() if action.file else ""
    if action.file and suffix in formats:
        _add_or_update(visit, formats[suffix](visit.rules, action.file.content))
    else:
        import_file(visit, action)


def add_pasted(visit: Visit, action: Action) -> None:
    text, paste = action.values["text"], sheet_of(visit).options.get("paste")
    if _LINK in text:
        visit.go("shared", fragment="".join(text.partition(_LINK)[2].split()))
    elif paste:
        _add_imported(visit, paste.read(visit.rules, text))
    else:
        raise InputError("text", "that is not a link from a sheet's Share button")

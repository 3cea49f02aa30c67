"""A character as a link or a stat block, and one that arrives by link."""

from calculators.documents.importing import admit_all, match_all
from calculators.documents.links import from_link, to_link
from calculators.games.hex.characters.model import CHARACTER
from calculators.games.hex.characters.ratings import Ratings
from calculators.games.hex.characters.screens.common import addressed, choose_if_first, heading
from calculators.games.hex.characters.screens.paper import Paper
from calculators.view.screens import Action, Content, Html, Visit, address, button, does, export_button, screen, tag


def _copyable(name: str, label: str, text: str, rows: int, hint: str) -> Html:
    return tag(
        "section",
        tag("h3", tag("label", label, for_=name)),
        tag("p", hint),
        tag("textarea", text, id=name, readonly=True, rows=rows, class_="verbatim"),
        tag("button", f"Copy the {label.lower()}", type="button", data_copy=name, class_="primary"),
    )


@screen("Share")
def share(visit: Visit) -> Content:
    from calculators.games.hex.characters.blocks import to_block
    from calculators.games.hex.statblocks import write_block

    identity, character = addressed(visit)
    link = f"{visit.address}{address('shared')}#{to_link(CHARACTER, character, identity)}"
    text = write_block(visit.rules, to_block(visit.rules, character))
    how = "The link holds the whole character as they are now, notes too. Open it, or paste it into any roster."
    return (
        heading(identity, character, export_button("Export", CHARACTER.key(identity), character.title)),
        _copyable("share-link", "Link", link, 3, how),
        _copyable("share-text", "Stat block", text, 14, "Every rating, without wounds, notes or the ledger."),
    )


def _keep(visit: Visit, action: Action) -> None:
    incoming = from_link(CHARACTER, visit.fragment)
    character = incoming.value
    [arrival] = admit_all(visit.store, match_all(visit.store, [incoming]), {})
    if not character.creature:
        choose_if_first(visit, arrival.identity)
    visit.did(f"adding {character.title}")
    visit.go("sheet", id=arrival.identity)
    visit.say(
        arrival.remark or f"{character.title} {'is saved' if arrival.outcome == 'added' else 'was here already'}."
    )


@screen("Shared character", actions={"keep": _keep})
def shared(visit: Visit) -> Content:
    ratings = Ratings(visit.rules, from_link(CHARACTER, visit.fragment).value)
    paper = Paper(ratings)
    return (
        tag("header", paper.title(), button("Save to my roster", does("keep"), class_="primary"), class_="screen-head"),
        tag(
            "p",
            f"Health {ratings.health.current} of {ratings.secondary('health').total}. Style {ratings.character.style}.",
        ),
        paper.sections(),
    )

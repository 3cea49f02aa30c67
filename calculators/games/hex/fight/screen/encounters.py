"""The Encounters tab: prepared encounters with their odds, and the fights that were put aside."""

from collections.abc import Mapping

from calculators import listed
from calculators.games.hex.fight import combat, preparing
from calculators.games.hex.fight.difficulty import Matchup
from calculators.games.hex.fight.model import ENCOUNTER, PAUSED_FIGHT, Encounter, Entrant, PausedFight
from calculators.games.hex.fight.screen.forecast import Forecast, foe_text
from calculators.games.hex.mechanics.attacks import light_row
from calculators.view.screens import Action, Content, Visit, address, button, does, free_name, refusal, screen, tag
from calculators.view.screens.trackers import LIST_ACTIONS, actions, matching, saved_list

_MOST_LISTED = 30


def found_encounter(visit: Visit, identity: str) -> Encounter:
    encounter = visit.store.get(ENCOUNTER, identity)
    if encounter is None:
        raise refusal("That encounter is not in this browser, or has been deleted.")
    return encounter


def create(visit: Visit, encounter: Encounter) -> None:
    """Saves it under a name of its own, and opens its editor."""
    name = free_name(encounter.title, [each.name for each in visit.store.all(ENCOUNTER).values()])
    identity = visit.store.add(ENCOUNTER, encounter._replace(name=name))
    visit.did(f"making “{name}”")
    visit.go("encounter", encounter=identity)
    visit.focus("encounter-form-name")


def new_encounter(visit: Visit, action: Action) -> None:
    create(visit, Encounter(name="New encounter"))


def start(visit: Visit, action: Action) -> None:
    preparing.start(visit, found_encounter(visit, action.values["id"]))
    visit.go("fight")


def resume(visit: Visit, action: Action) -> None:
    preparing.resume(visit, action.values["id"])
    visit.go("fight")


def delete_paused(visit: Visit, action: Action) -> None:
    if paused := visit.store.get(PAUSED_FIGHT, action.values["id"]):
        visit.store.delete(PAUSED_FIGHT, action.values["id"])
        visit.did(f"deleting “{paused.name}”")
        visit.say(f"“{paused.name}” is deleted. Undo brings it back.")


_ACTIONS = {**actions(new_encounter, start, resume, delete_paused), **LIST_ACTIONS}


@screen("Encounters", tab=4, actions=_ACTIONS, keeps=[ENCOUNTER, PAUSED_FIGHT], undo=True)
def encounters(visit: Visit) -> Content:
    saved = visit.store.all(ENCOUNTER)
    tools = (
        button("New encounter", does("new_encounter"), class_="primary"),
        tag("a", "Bestiary", href=address("bestiary"), class_="button"),
    )
    return tag(
        "div",
        tag("div", tools, class_="buttons"),
        _paused(visit),
        tag("h2", "Prepared"),
        _prepared(visit, saved)
        if saved
        else tag("p", "Prepare a fight here, see its odds, and start it with one tap."),
        class_="encounters",
    )


def _searched_words(encounter: Encounter) -> str:
    return " ".join([encounter.title, *(foe.fighter.name for foe in encounter.foes), encounter.notes])


def _most_numerous(foes: tuple[Entrant, ...]) -> int:
    return foes.index(max(foes, key=lambda foe: foe.count))


def _prepared(visit: Visit, saved: Mapping[str, Encounter]) -> Content:
    forecast = Forecast(visit)
    listed_ids = matching(visit, "encounter-list", saved, _searched_words)[:_MOST_LISTED]
    matchups = {identity: forecast.matchup(saved[identity]) for identity in listed_ids}
    # Every encounter's odds are asked for before any counts, which take several times as long.
    odds = {identity: forecast.odds(matchup) for identity, matchup in matchups.items()}

    def row(identity: str, encounter: Encounter) -> Content:
        matchup = matchups[identity]
        link = tag("a", encounter.title, href=address("encounter", encounter=identity))
        summary = tag("p", _summary(matchup), class_="faint")
        about = tag("div", tag("h3", link), summary, odds[identity], _counts(forecast, matchup))
        starting = button("Start", does("start", id=identity), class_="primary", aria_label=f"Start {encounter.title}")
        return about, bool(matchup.foes) and starting

    return saved_list(visit, "encounter-list", saved, _searched_words, row, _MOST_LISTED), forecast.explanation()


def _summary(matchup: Matchup) -> str:
    foes = listed(map(foe_text, matchup.foes)) or "No foes yet"
    return f"{foes} · {light_row(matchup.rules, matchup.light).name}"


def _counts(forecast: Forecast, matchup: Matchup) -> Content:
    if not matchup.foes:
        return None
    place = _most_numerous(matchup.foes)
    return forecast.counts(matchup, place, lead=f"{matchup.foes[place].fighter.name}: ")


def _paused(visit: Visit) -> Content:
    def row(identity: str, paused: PausedFight) -> Content:
        foes = paused.fight.on_side("foes")
        progress = f"Round {paused.fight.round}" if paused.fight.round else "Not begun"
        summary = f"{progress} · foes standing: {len(combat.standing(visit.rules, foes))} of {len(foes)}"
        return (
            tag("div", tag("h3", paused.name), tag("p", summary, class_="faint")),
            button("Delete", does("delete_paused", id=identity), class_="quiet", aria_label=f"Delete {paused.name}"),
            button("Resume", does("resume", id=identity), class_="primary", aria_label=f"Resume {paused.name}"),
        )

    paused = visit.store.all(PAUSED_FIGHT)
    return bool(paused) and (
        tag("h2", "Put aside"),
        saved_list(visit, "paused-list", paused, lambda each: each.name, row),
    )

"""The odds of the fight as it stands, worked out between the reader's taps."""

from calculators import Choice, Rulebook, capitalized
from calculators.games.hex.fight import battles, combat, turns
from calculators.games.hex.fight.model import SIDES, Entrant, Fight
from calculators.games.hex.fight.odds import odds_result
from calculators.games.hex.fight.screen import panels
from calculators.games.hex.fight.sheets import load
from calculators.games.hex.fight.simulation import Battle, simulation
from calculators.games.hex.fight.tactics import TACTICS
from calculators.view.answer import answer_html
from calculators.view.controls import field_groups
from calculators.view.screens import Action, Content, Field, Visit, does, form, refusal, tag
from calculators.view.screens.trackers import Gradual, actions

_FORM = "odds-weapons"


def _obstacle(rules: Rulebook, fight: Fight) -> str:
    if len(turns.sides_standing(rules, fight)) < len(SIDES):
        return "The odds need someone standing on each side."
    problem = battles.too_large([Entrant(each) for each in combat.standing(rules, fight.fighters)])
    return problem and f"{capitalized(problem)}."


def is_open(visit: Visit, fight: Fight) -> bool:
    """The odds close when the fight moves on."""
    return visit.scratch.get("odds") == fight.steps and not _obstacle(visit.rules, fight)


def open_odds(visit: Visit, action: Action) -> None:
    fight = load(visit)
    if problem := _obstacle(visit.rules, fight):
        raise refusal(problem)
    visit.scratch["odds"] = None if is_open(visit, fight) else fight.steps
    visit.focus("odds-answer")


def choose_odds_weapon(visit: Visit, action: Action) -> None:
    """The field is named by the id of its fighter, or of the first of a group."""
    fight = load(visit)
    field = _weapon_fields(_battle(visit, fight)).get(action.changed)
    if field:
        group = fight.group_of(panels.found(fight, int(field.name)))
        chosen = {str(each.id): int(action.read(field)) for each in group}
        visit.scratch["odds weapons"] = visit.scratch.get("odds weapons", {}) | chosen


ACTIONS = actions(open_odds, choose_odds_weapon)


def _battle(visit: Visit, fight: Fight) -> Battle:
    chosen = {int(identity): place for identity, place in visit.scratch.get("odds weapons", {}).items()}
    return battles.battle_of(visit.rules, combat.standing(visit.rules, fight.fighters), fight.light, chosen)


def _weapon_fields(battle: Battle) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    for group in turns.by_group(battle.fighters):
        leader, name = group[0], str(group[0].id)
        if len(leader.weapons) > 1:
            weapons = {str(place): panels.weapon_text(each) for place, each in enumerate(leader.weapons)}
            fields[name] = Choice(turns.title(group), weapons).bound(name, str(leader.wielding), battle.rules)
    return fields


def odds_panel(visit: Visit, fight: Fight) -> Content:
    battle, gradual = _battle(visit, fight), Gradual(visit)
    tallies = {
        tactics: tally
        for tactics in TACTICS
        if (tally := gradual.answer(simulation, battle, tactics, battles.fights_for(battle)))
    }
    headline: Content = "Working out the odds…"
    details: Content = None
    if is_ready := len(tallies) == len(TACTICS):
        answer = answer_html(odds_result(battle, tallies, "focused"), visit.game_folder)
        headline, details = answer.headline, answer.details
    choices = _weapon_fields(battle).values()
    choosing = form(does("choose_odds_weapon"), field_groups(choices, {}, _FORM), live=True, id=_FORM)
    return tag(
        "section",
        tag(
            "div",
            tag("p", headline, data_part="headline", role="status"),
            class_="headline",
            tabindex=-1,
            id="odds-answer",
        ),
        tag(
            "div",
            bool(choices) and tag("details", tag("summary", "Choose weapons"), choosing, id="choose-weapons"),
            details,
            class_="panel",
        ),
        class_="calculator",
        id="odds",
        aria_label="The odds",
        aria_busy=None if is_ready else "true",
    )

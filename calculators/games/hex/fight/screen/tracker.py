"""The Fight tab: the order, the dock with the turn and the opened fighter, and the log."""

from calculators.games.hex.fight import turns
from calculators.games.hex.fight.model import FIGHT, Fight, Fighter
from calculators.games.hex.fight.screen import (
    adding,
    attack_form,
    fighter_actions,
    initiative,
    odds_panel,
    panels,
    scene,
    turn_bar,
)
from calculators.games.hex.fight.screen.attack_panel import attack_panel
from calculators.games.hex.fight.screen.fighter_panel import fighter_panel
from calculators.games.hex.fight.screen.order import Order
from calculators.games.hex.fight.screen.record import record
from calculators.games.hex.fight.sheets import load
from calculators.games.hex.mechanics.attacks import light_row
from calculators.view.screens import Content, Visit, button, does, screen, tag
from calculators.view.screens.trackers import LIST_ACTIONS

_ACTIONS = {
    **adding.ACTIONS,
    **attack_form.ACTIONS,
    **fighter_actions.ACTIONS,
    **initiative.ACTIONS,
    **odds_panel.ACTIONS,
    **scene.ACTIONS,
    **turn_bar.ACTIONS,
    **LIST_ACTIONS,
    "close_dock": panels.close_dock,
}


@screen("Fight", name="fight", tab=3, actions=_ACTIONS, keeps=[FIGHT], undo=True)
def tracker(visit: Visit) -> Content:
    rules, fight = visit.rules, load(visit)
    adding_panel = adding.adding_panel(visit, fight)
    if not fight.fighters:
        return tag("div", adding_panel, record(visit, fight), class_="tracker empty")
    acting, opened = panels.actor(visit, fight), fight.find(visit.scratch.get("fighter"))
    attack = attack_form.open_attack(visit, fight, acting)
    together = turns.acting_with(rules, fight, acting) if acting else []
    order = Order(
        rules, fight, together, opened.id if opened else None, [each.id for each in attack.targets] if attack else []
    )
    panel = attack_panel(attack) if attack else _other_panel(visit, fight)
    shown = opened or (None if panel or adding_panel else acting)
    has_odds = odds_panel.is_open(visit, fight)
    return tag(
        "div",
        _tools(visit, fight, has_odds),
        tag("div", order.draw(), id="fight-order"),
        tag("div", adding_panel, _dock(visit, fight, acting, panel, shown, bool(opened)), id="fight-side"),
        tag("div", has_odds and odds_panel.odds_panel(visit, fight), record(visit, fight), id="fight-record"),
        class_="tracker",
    )


def _other_panel(visit: Visit, fight: Fight) -> Content:
    return (
        initiative.initiative_panel(visit, fight)
        or scene.scene_panel(visit, fight)
        or scene.new_fight_panel(visit, fight)
    )


def _tools(visit: Visit, fight: Fight, has_odds: bool) -> Content:
    return tag(
        "div",
        button("Odds", does("open_odds"), aria_expanded="true" if has_odds else "false", id="open-odds"),
        button("Add", does("open_adding"), id="open-adding"),
        button(f"Light: {light_row(visit.rules, fight.light).name}", does("open_scene"), id="open-scene"),
        button("New fight", does("new_fight"), id="new-fight"),
        class_="buttons",
        id="fight-tools",
    )


def _dock(
    visit: Visit, fight: Fight, acting: Fighter | None, panel: Content, shown: Fighter | None, is_opened: bool
) -> Content:
    """Every panel opens here, so that the order never moves under the thumb, and nothing lies beneath the dock."""
    return tag(
        "div",
        tag("p", [line.text for line in fight.log[-1:]], id="last-step", role="status"),
        panel or turn_bar.turn_bar(visit, fight, acting),
        fighter_panel(visit, fight, shown, is_opened, shown == acting) if shown else None,
        class_="dock",
        id="dock",
    )

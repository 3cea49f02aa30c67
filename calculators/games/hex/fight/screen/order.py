"""The fighters in their order, a row each, with the fallen folded away."""

from collections.abc import Collection, Iterator

from calculators import Rulebook, number
from calculators.documents.copies import some_of
from calculators.games.hex.fight import circumstances, combat, turns
from calculators.games.hex.fight.model import SIDES, STANCES, Fight, Fighter
from calculators.games.hex.mechanics import attacks, injuries
from calculators.view.screens import Content, button, does, tag


class Order:
    """`acting` are those whose turn it is, the one who leads them first. `opened` and `targets` are ids."""

    def __init__(
        self, rules: Rulebook, fight: Fight, acting: list[Fighter], opened: int | None, targets: Collection[int]
    ) -> None:
        self.rules, self.fight, self.opened, self.targets = rules, fight, opened, targets
        self.leader = acting[0] if acting else None
        self.acting = {fighter.id for fighter in acting}

    def draw(self) -> Content:
        states = [(fighter, combat.state(self.rules, fighter)) for fighter in turns.in_order(self.fight)]
        standing = [self._row(fighter, state) for fighter, state in states if state == "conscious"]
        fallen = [(fighter, state) for fighter, state in states if state != "conscious"]
        heroes = [fighter.name for fighter, _ in fallen if fighter.side == "party"]
        summary = f"The fallen: {len(fallen)}" + (f", with {some_of(heroes)}" if heroes else "")
        fallen_rows = tag("ol", [self._row(*each) for each in fallen], class_="lineup", aria_label="The fallen")
        return (
            tag("ol", standing, class_="lineup", id="lineup", aria_label="Fighters"),
            bool(fallen) and tag("details", tag("summary", summary), fallen_rows, id="fallen"),
        )

    def _row(self, fighter: Fighter, state: str) -> Content:
        marks = [tag("mark", f"{text} ") for text in self._marks(fighter, state)]
        summary = button(
            [
                tag("b", fighter.name),
                tag("span", f" {number(fighter.health_now)}/{number(fighter.full_health)} ", title="Health"),
                tag("small", marks, " · ".join(self._facts(fighter, state))),
            ],
            does("open_fighter", id=fighter.id),
            aria_expanded="true" if fighter.id == self.opened else "false",
            id=f"fighter-{fighter.id}-name",
            style=f"--left:{max(fighter.health_now, 0) / max(fighter.full_health, 1):.2f}",
        )
        return tag(
            "li",
            summary,
            fighter.id not in self.acting and self._buttons(fighter, state),
            id=f"fighter-{fighter.id}",
            data_tone="bad" if state != "conscious" else "best" if fighter.side == "party" else "worst",
            aria_current="true" if fighter.id in self.acting else None,
        )

    def _marks(self, fighter: Fighter, state: str) -> Iterator[str]:
        if state != "conscious":
            yield injuries.describe_state(self.rules, fighter.health, fighter.knocked_out_minutes)
            return
        conditions = {
            "Stunned": fighter.stunned,
            "Knocked down": fighter.knocked_down,
            "Holding": fighter.turn == "holding",
        }
        yield from (text for text, holds in conditions.items() if holds)
        if fighter.stance and fighter.id not in self.acting:
            yield STANCES[fighter.stance]
        if attacks.cover_dice(self.rules, fighter.cover):
            yield f"{attacks.cover_row(self.rules, fighter.cover).name} cover"
        for each in fighter.tags:
            yield combat.TAGGING.describe(each, circumstances.first_round_of_tag(self.fight, fighter))

    def _facts(self, fighter: Fighter, state: str) -> Iterator[str]:
        yield "Group" if fighter.group and fighter.side == "foes" else SIDES[fighter.side]
        yield f"Defense {number(fighter.defense)}"
        if fighter.nonlethal:
            yield f"{fighter.nonlethal} non-lethal"
        if fighter.style:
            yield f"Style {fighter.style}"
        if self.fight.round and state == "conscious":
            yield "Acted" if fighter.turn == "done" else f"Rolled {fighter.rolled}"

    def _buttons(self, fighter: Fighter, state: str) -> Iterator[Content]:
        if fighter.turn == "holding" and state == "conscious" and not fighter.stunned:
            yield button("Act", does("act_now", id=fighter.id), aria_label=f"Act now: {fighter.name}")
        if self.leader and not self.leader.stunned and state != "dead":
            yield self._attack_button(self.leader, fighter, state)

    def _attack_button(self, attacker: Fighter, target: Fighter, state: str) -> Content:
        action = does("choose_target", attacker=attacker.id, target=target.id)
        if target.id in self.targets:
            return button("Target", action, aria_label=f"Target {target.name}", aria_pressed="true")
        if self.targets:
            return button("Also", action, aria_label=f"Also attack {target.name}")
        is_enemy = target.side != attacker.side and state == "conscious"
        return button("Attack", action, aria_label=f"Attack {target.name}", class_="primary" if is_enemy else None)

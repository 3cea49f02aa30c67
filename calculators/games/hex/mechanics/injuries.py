"""What damage does: the blow's own effects, and Health."""

from typing import Literal, NamedTuple

from calculators import Rulebook, counted, listed

State = Literal["conscious", "unconscious", "dead"]


class Blow(NamedTuple):
    """The effects of one hit, whatever it does to Health."""

    stunned: bool
    knocked_out_minutes: int
    knockback_ft: int
    knocked_down: bool


def blow(rules: Rulebook, damage: int, stun: int, strength: int) -> Blow:
    bearable = rules.knockout_multiple * stun
    knocked_out_minutes = damage - bearable if damage > bearable else 0
    stunned = damage > stun and not knocked_out_minutes
    knockback_ft = (damage - strength) * rules.knockback_feet if damage > strength else 0
    knocked_down = damage > rules.knockdown_multiple * strength
    return Blow(stunned, knocked_out_minutes, knockback_ft, knocked_down)


class Health(NamedTuple):
    """`current` is after all damage, and `nonlethal` is how much of that damage was non-lethal."""

    current: int
    nonlethal: int = 0
    wounded: bool = False

    @property
    def wound_penalty(self) -> int:
        """Dice off attacks and tasks. A negative starting Health is no wound."""
        return min(self.current, 0) if self.wounded else 0


def after_damage(rules: Rulebook, health: Health, damage: int, lethal: bool) -> Health:
    nonlethal = 0 if lethal else min(damage, max(health.current - rules.dead_at, 0))
    return Health(health.current - damage, health.nonlethal + nonlethal, health.wounded or damage > 0)


def after_healing(health: Health, full_health: int, points: int) -> Health:
    """Non-lethal damage heals first, and nothing heals past `full_health`."""
    healed = min(points, max(full_health - health.current, 0))
    current = health.current + healed
    return Health(current, max(health.nonlethal - points, 0), wounded=current < full_health)


def health_state(rules: Rulebook, health: Health) -> State:
    """The state from wounds alone. `state` counts a knockout too."""
    # A negative starting Health counts only from the first wound.
    if not health.wounded:
        return "conscious"
    toward_death = health.current if rules.nonlethal_kills else health.current + health.nonlethal
    if toward_death <= rules.dead_at:
        return "dead"
    return "unconscious" if health.current < rules.unconscious_below else "conscious"


def state(rules: Rulebook, health: Health, knocked_out_minutes: int) -> State:
    """A knockout leaves anyone unconscious, at any Health."""
    from_wounds = health_state(rules, health)
    return "unconscious" if from_wounds == "conscious" and knocked_out_minutes else from_wounds


def describe_state(rules: Rulebook, health: Health, knocked_out_minutes: int) -> str:
    """As in "Conscious", "Knocked out, 2 min" or "Dead"."""
    from_wounds = health_state(rules, health)
    if knocked_out_minutes and from_wounds == "conscious":
        return f"Knocked out, {knocked_out_minutes} min"
    return from_wounds.title()


def damage_after_style(rules: Rulebook, damage: int, style: int) -> int:
    removed: int = style // rules.style_per_damage
    return max(damage - removed, 0)


def describe_blow(damage: int, effects: Blow, from_wounds: State) -> str:
    """As in "4 damage: stunned, and knocked back 10 ft"."""
    if from_wounds == "dead":
        return f"{damage} damage: dead" if damage else "No damage"
    said = []
    if effects.knocked_out_minutes:
        said.append(f"knocked out for {counted(effects.knocked_out_minutes, 'minute')}")
    if from_wounds == "unconscious":
        said.append("unconscious from wounds")
    elif effects.stunned:
        said.append("stunned")
    if effects.knockback_ft:
        said.append(f"knocked back {effects.knockback_ft} ft" + (" and down" if effects.knocked_down else ""))
    harm = f"{damage} damage" if damage else "No damage"
    if not said:
        return harm
    return f"{harm}: {listed(said).replace(' and knocked', ', and knocked')}"

"""An encounter's odds and counts in words, filled in as they are worked out."""

from collections.abc import Sequence

from calculators import Rulebook, capitalized, listed
from calculators.games.hex.fight import battles, combat, difficulty
from calculators.games.hex.fight.difficulty import Counts, Matchup
from calculators.games.hex.fight.lineup import newcomers
from calculators.games.hex.fight.model import Encounter, Entrant
from calculators.games.hex.fight.odds import weapons_text
from calculators.games.hex.fight.preparing import current_foes, party_entrants
from calculators.games.hex.fight.sheets import load
from calculators.view.answer import rule_address
from calculators.view.screens import Content, Visit, address, tag
from calculators.view.screens.trackers import Gradual

_TONES = {"Easy": "best", "Favorable": "good", "Even": "mixed", "Hard": "worst", "Deadly": "worst"}
_WORKING = "Working it out…"


def foe_text(foe: Entrant) -> str:
    return foe.fighter.name + (f" ×{foe.count}" if foe.count > 1 else "")


def _percent_text(percent: int) -> str:
    """A simulation cannot show that anything is certain."""
    return ">99%" if percent > 99 else "<1%" if percent < 1 else f"{percent}%"


class Forecast:
    """The odds of encounters against the party as it stands, for one drawing."""

    def __init__(self, visit: Visit) -> None:
        self.visit, self.gradual = visit, Gradual(visit)
        everyone = party_entrants(visit, load(visit))
        self.party = tuple(each for each in everyone if combat.is_standing(visit.rules, each.fighter))
        self.fallen = [each.fighter.name for each in everyone if each not in self.party]

    def matchup(self, encounter: Encounter) -> Matchup:
        return Matchup(self.visit.rules, self.party, current_foes(self.visit, encounter), encounter.light)

    def odds(self, matchup: Matchup) -> Content:
        if not (matchup.party and matchup.foes):
            return None
        found = self.gradual.answer(difficulty.estimate, matchup)
        if found is None:
            return tag("p", _WORKING, class_="forecast", aria_busy="true")
        if found.percent is None:
            problem = battles.too_large(matchup.party + matchup.foes) or "it is too long a fight to simulate"
            return tag("p", f"{capitalized(problem)}.", class_="forecast")
        grade = difficulty.grade(matchup.rules, found.percent)
        chance = tag("data", _percent_text(found.percent), value=found.percent)
        return tag(
            "p", tag("b", f"{grade}:"), " ", chance, " that the party wins", class_="forecast", data_tone=_TONES[grade]
        )

    def counts(self, matchup: Matchup, place: int, lead: str = "") -> Content:
        """How many of one foe make each kind of fight. Their own number makes no difference to it."""
        if not matchup.party:
            return None
        found = self.gradual.answer(difficulty.counts, matchup.with_count(place, 1), place)
        text = _counts_text(found) if found else _WORKING
        return tag("p", lead, text, class_="foe-counts", aria_busy=None if found else "true")

    def explanation(self) -> Content:
        """Who the party is, what the words mean, and what is left out."""
        visit = self.visit
        if not self.party:
            roster = tag("a", "Save some characters", href=address("roster"))
            fight = tag("a", "add them to the fight", href=address("fight"))
            return tag("p", "The odds need a party that is standing. ", roster, ", or ", fight, ".", class_="note")
        absent = f" Not counted, as they are down: {listed(self.fallen)}." if self.fallen else ""
        rule = tag("a", "How the odds are made", href=rule_address(visit.game_folder, "tracker#easy-even-and-deadly"))
        return tag(
            "div",
            tag("p", f"Against the party as it stands: {_party_text(self.party)}.{absent}"),
            tag("p", _definitions(visit.rules), " ", battles.LEFT_OUT, " ", rule),
            class_="faint",
            id="forecast-notes",
        )


def weapons_note(matchup: Matchup) -> Content:
    entrants = matchup.party + matchup.foes
    if not matchup.party or not matchup.foes or battles.too_large(entrants):
        return None
    text = weapons_text(battles.battle_of(matchup.rules, newcomers(entrants)))
    return text and tag("p", text, class_="faint")


def _party_text(party: Sequence[Entrant]) -> str:
    fighters = [each.fighter for each in party]
    return listed(
        each.name + (f" (Health {each.health_now} of {each.full_health})" if each.wounded else "") for each in fighters
    )


def _definitions(rules: Rulebook) -> str:
    margin = rules.even_fight_margin
    return (
        f"With both sides focusing their fire, easy means that it wins at least {rules.easy_fight_percent}% "
        f"of the time, even {50 - margin} to {50 + margin}%, and deadly at most {rules.deadly_fight_percent}%."
    )


def _counts_text(counts: Counts) -> str:
    def told(count: int) -> str:
        return f"{count} ({_percent_text(counts.percents[count])})"

    parts = []
    if counts.most_easy:
        parts.append(f"easy up to {told(counts.most_easy)}")
    if counts.even:
        parts.append(f"even {'at' if len(counts.even) == 1 else 'between'} {listed(map(told, counts.even))}")
    if counts.fewest_deadly:
        parts.append(f"deadly from {told(counts.fewest_deadly)}")
    return capitalized(", ".join(parts) or "no number is easy, even or deadly") + "."

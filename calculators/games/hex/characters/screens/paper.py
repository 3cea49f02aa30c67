"""A character's ratings, laid out as on a printed sheet. For a saved character, each is a link to its roll."""

from calculators import number
from calculators.games.hex.characters.model import ATTRIBUTES, Trait
from calculators.games.hex.characters.names import row_title
from calculators.games.hex.characters.ratings import (
    ATTRIBUTE_ROLLS,
    Rating,
    Ratings,
    bonus_label,
    bonuses_text,
    family,
)
from calculators.games.hex.mechanics.attributes import DEFENSES
from calculators.games.hex.mechanics.pools import average_text
from calculators.view.screens import Content, Html, address, tag

# Past this many lines, the sheet prints smaller so as to stay on one page.
_DENSE_LINES = 45
_LINE_LETTERS = 45


class Paper:
    def __init__(self, ratings: Ratings, identity: str = "") -> None:
        self.ratings, self.identity = ratings, identity
        self.rules, self.character = ratings.rules, ratings.character

    def title(self) -> Html:
        character = self.character
        archetype = row_title(self.rules.archetypes, character.archetype)
        motivation = row_title(self.rules.motivations, character.motivation)
        about = filter(None, ("Creature" * character.creature, archetype, motivation))
        return tag("div", tag("h2", character.title), tag("small", " · ".join(about)))

    def sections(self) -> Html:
        character = self.character
        parts = {
            "Skills": self._skills(),
            "Weapons": self._weapons(),
            "Attributes": self._attributes(),
            "Talents and Resources": tag("ul", map(self._trait, character.traits)) if character.traits else None,
            "Flaw": tag("p", character.flaw, class_="written") if character.flaw.strip() else None,
            "Notes": tag("p", character.notes, class_="written") if character.notes.strip() else None,
        }
        texts = (character.flaw, character.notes, *(trait.notes for trait in character.traits))
        lines = len(character.weapons) * 2 + sum(1 + len(skill.specializations) for skill in character.skills)
        lines += sum(1 + len(text) // _LINE_LETTERS + text.count("\n") for text in texts)
        sections = [tag("section", tag("h3", title), part) for title, part in parts.items() if part]
        return tag("div", sections, class_="paper dense" if lines > _DENSE_LINES else "paper")

    def _rolled(self, *content: Content, **query: str) -> Html:
        if self.identity and query:
            return tag("a", content, href=address("roll", id=self.identity, **query))
        return tag("span", content)

    def _attributes(self) -> Content:
        ratings = self.ratings

        def tile(key: str, value: int, rolls: bool = True) -> Html:
            content = tag("small", bonus_label(self.rules, key)), " ", tag("b", number(value))
            return tag("li", self._rolled(content, rating=key) if rolls else self._rolled(content))

        tiles = [tile(key, ratings.primary[key]) for key in ATTRIBUTES]
        tiles += [tile(key, ratings.secondary(key).total) for key in ("perception", "initiative", "defense")]
        tiles += [tile(key, ratings.attribute_roll(key).total) for key in ATTRIBUTE_ROLLS]
        tiles += [tile(key, ratings.secondary(key).total) for key in DEFENSES]
        tiles += [tile(key, ratings.secondary(key).total, rolls=False) for key in ("stun", "move")]
        return tag("ul", tiles, tile("size", ratings.size, rolls=False), class_="tiles")

    def _row(self, name: str, detail: str, rating: Rating | None, narrower: bool = False, **query: str) -> Html:
        label = tag("span", name, " ", tag("small", detail))
        if rating is None:
            return tag("li", self._rolled(label, tag("small", "No roll")))
        average = tag("small", f"({average_text(self.rules, rating.total)})", title="Average", class_="average")
        row = self._rolled(label, " ", tag("b", number(rating.total)), " ", average, **query)
        return tag("li", row, class_="narrower" if narrower else None)

    def _skills(self) -> Content:
        ratings, rows = self.ratings, []
        for skill in sorted(self.character.skills, key=lambda each: ratings.title(each.name).casefold()):
            key = ratings.base_attribute(skill)
            detail = f"{self.rules.attributes[key].short} {ratings.primary[key]} + {skill.levels}" if key else ""
            detail = detail if skill.printed is None and skill.levels else "as printed" * (skill.printed is not None)
            rows.append(self._row(ratings.title(skill.name), detail, ratings.skill(skill.name), skill=skill.name))
            for name in (each.name for each in skill.specializations):
                rating = ratings.skill(skill.name, name)
                rows.append(self._row(name, "", rating, True, skill=skill.name, specialization=name))
        return tag("ul", rows, class_="rolls"), self.identity and self._untrained()

    def _untrained(self) -> Html:
        rows = []
        for name, row in sorted(self.rules.skills.items(), key=lambda each: each[1].name.casefold()):
            kin = [skill.name for skill in self.character.skills if family(skill.name) == name]
            if not kin and not row.specialized:
                rows.append(self._row(row.name, "", self.ratings.skill(name), skill=name))
            elif row.specialized and name not in kin and any(map(self.ratings.trained, kin)):
                rating = self.ratings.skill(name, related=max(kin, key=self.ratings.trained))
                rows.append(self._row(row.name, "a related discipline", rating, skill=name, related="yes"))
        listing = tag("ul", rows, class_="rolls")
        return tag("details", tag("summary", "Untrained skills"), listing, id="untrained", class_="unprinted")

    def _weapons(self) -> Html:
        rows = []
        for each in self.ratings.weapons:
            harm = f"{number(each.rating)} {'lethal' if each.lethal else 'non-lethal'}"
            detail = ", ".join(filter(None, (harm, bonuses_text(self.rules, each.bonuses))))
            rows.append(self._row(each.title, detail, self.ratings.attack(each), weapon=each.id))
        return tag("ul", rows, class_="rolls")

    def _trait(self, trait: Trait) -> Html:
        level = f" {trait.level}" if trait.level != 1 or trait.kind == "resource" else ""
        wealth = self.rules.wealth.get(str(trait.level)) if trait.name.strip().casefold() == "wealth" else None
        details = (
            trait.kind.title(),
            bonuses_text(self.rules, trait.bonuses),
            wealth and wealth.name != wealth.key and wealth.name,
            wealth and f"${wealth.dollars:,} a month",
        )
        return tag(
            "li",
            tag("b", (trait.name or "Unnamed") + level),
            " ",
            tag("small", ", ".join(filter(None, details))),
            trait.notes and tag("p", trait.notes, class_="written"),
        )

"""Bringing a stored fight up to date."""

from calculators.documents.kinds import Json

_CONDITION = ("health", "nonlethal", "wounded", "stunned", "knocked_out_minutes", "knocked_down")
_LEAVES = " leaves the fight."


def fight_version_2(old: Json) -> Json:
    """Version 1 had "fighter 3" and "status 3" for each fighter, text alone in "log 17", and one last hit."""
    new: Json = {"sheets_lack_knockouts": True, "departed": _departed(old)}
    for field, value in old.items():
        name, _, number = field.partition(" ")
        if name == "fighter":
            new[f"fighters {number}"] = _fighter(value | old[f"status {number}"])
        elif name == "log":
            new[field] = {"text": value}
        elif name == "last_hit":
            new["last_hits"] = [_hit(value)]
        elif name not in ("status", "steps"):
            new[field] = value
    return new


def _with_health_now(fields: Json) -> Json:
    return {"health_now" if name == "health" else name: value for name, value in fields.items()}


def _fighter(fields: Json) -> Json:
    places = fields.get("attackers", {})
    attackers = [int(identity) for identity in sorted(places, key=places.get)]
    return {"wielding": 0} | _with_health_now(fields) | {"attackers": attackers}


def _hit(fields: Json) -> Json:
    before = _with_health_now({name: fields[name] for name in _CONDITION})
    blow = {"damage": fields["damage"], "lethal": fields["lethal"]}
    return {"target": fields["target"], "before": before, "blows": [blow]}


def _departed(old: Json) -> list[str]:
    """Only the log knew who had left."""
    numbers = sorted(int(field.removeprefix("log ")) for field in old if field.startswith("log "))
    departed: list[str] = []
    for line in (old[f"log {number}"] for number in numbers):
        if line == "A new fight.":
            departed = []
        elif line.endswith(_LEAVES):
            departed.append(line.removesuffix(_LEAVES))
    return departed

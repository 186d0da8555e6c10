"""The one table of relations: TimeML type, endpoint constraints and RDF properties."""

from __future__ import annotations

from dataclasses import dataclass

Constraint = tuple[str, str, str]  # ("xe", "<=", "ys"): x ends no later than y starts


@dataclass(frozen=True, slots=True)
class Relation:
    """What `x REL y` says about the starts (xs, ys) and ends (xe, ye). Always xs < xe.

    `strict` is the textbook reading, for scoring and for OWL-Time. `loose` is what a text can be
    trusted to mean, for reasoning: writers and annotators let ends coincide.
    """

    name: str
    timeml: str | None  # the nearest TLINK type
    strict: frozenset[Constraint]
    loose: frozenset[Constraint]
    allen: str | None = None

    @property
    def owl_time(self) -> str | None:
        return self.allen and f"interval{self.allen[0].upper()}{self.allen[1:]}"

    @property
    def daml_time(self) -> str | None:
        return self.allen and f"int{self.allen[0].upper()}{self.allen[1:]}"

    def inverse(self) -> Relation | None:
        """The same fact told from y's side, if the table has a name for it.

        >>> RELATIONS["BEGINS"].inverse().name
        'BEGUN_BY'
        """
        swap = str.maketrans("xy", "yx")
        turned = frozenset(
            _constraint(a.translate(swap), op, b.translate(swap)) for a, op, b in self.strict
        )
        if turned == self.strict:
            return self
        return next((other for other in RELATIONS.values() if other.strict == turned), None)


def _constraint(a: str, op: str, b: str) -> Constraint:
    return (min(a, b), op, max(a, b)) if op == "=" else (a, op, b)


def _constraints(text: str) -> frozenset[Constraint]:
    return frozenset(_constraint(*part.split()) for part in text.split(",") if part)


def _tlink(name: str, text: str, allen: str) -> Relation:
    return Relation(name, name, _constraints(text), _constraints(text.replace("<", "<=")), allen)


def _sense(name: str, timeml: str | None, text: str, allen: str | None = None) -> Relation:
    return Relation(name, timeml, _constraints(text), _constraints(text), allen)


_TABLE = (
    _tlink("BEFORE", "xe < ys", "before"),
    _tlink("AFTER", "ye < xs", "after"),
    _tlink("IBEFORE", "xe = ys", "meets"),
    _tlink("IAFTER", "ye = xs", "metBy"),
    _tlink("BEGINS", "xs = ys, xe < ye", "starts"),
    _tlink("BEGUN_BY", "xs = ys, ye < xe", "startedBy"),
    _tlink("ENDS", "ys < xs, xe = ye", "finishes"),
    _tlink("ENDED_BY", "xs < ys, xe = ye", "finishedBy"),
    _tlink("IS_INCLUDED", "ys < xs, xe < ye", "during"),
    _tlink("INCLUDES", "xs < ys, ye < xe", "contains"),
    _tlink("SIMULTANEOUS", "xs = ys, xe = ye", "equals"),
    _tlink("IDENTITY", "xs = ys, xe = ye", "equals"),
    _tlink("DURING", "xs = ys, xe = ye", "equals"),  # TimeML's "lasts throughout"
    _tlink("DURING_INV", "xs = ys, xe = ye", "equals"),
    # Senses: what texts say and TimeML has no type for.
    _sense("OVERLAPS", None, "xs < ys, ys < xe, xe < ye", "overlaps"),
    _sense("OVERLAPPED_BY", None, "ys < xs, xs < ye, ye < xe", "overlappedBy"),
    _sense("HOLDS_AT", "IS_INCLUDED", "xs < ye, ys < xe"),  # was president in 1990
    _sense("STARTS_IN", "BEGUN_BY", "ys <= xs, xs < ye"),  # closed since March
    _sense("ENDS_IN", "ENDED_BY", "ys < xe, xe <= ye"),  # in force until 30 September
    _sense("STARTS_WITH", "BEGUN_BY", "xs = ys"),  # the crisis began with that accusation
    _sense("ENDS_WITH", "ENDED_BY", "xe = ye"),
    _sense("STARTS_BY", "BEFORE", "xs < ye"),  # was under way by March
    _sense("ENDS_BY", "BEFORE", "xe <= ye"),  # had fallen by March
    _sense("STARTS_BEFORE", "BEFORE", "xs <= ys"),
    _sense("STARTS_AFTER", "AFTER", "ys <= xs"),
    # ALINKs: x is the aspectual word, y its argument.
    _sense("INITIATES", None, "xs <= ys, ys < xe"),
    _sense("TERMINATES", None, "xs < ye, ye <= xe"),
    _sense("CULMINATES", None, "xs < ye, ye <= xe"),
    _sense("CONTINUES", None, "ys < xe, xs < ye"),
    _sense("REINITIATES", None, "ys < xs, xs < ye"),
)

RELATIONS = {relation.name: relation for relation in _TABLE}
TLINK_TYPES = tuple(name for name, relation in RELATIONS.items() if relation.timeml == name)
ALINK_TYPES = ("INITIATES", "TERMINATES", "CULMINATES", "CONTINUES", "REINITIATES")
ALLEN = {relation.allen: relation for relation in reversed(_TABLE) if relation.allen}

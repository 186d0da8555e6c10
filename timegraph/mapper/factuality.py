"""Ordered is not happened: what the TimeML attributes and SLINKs say of each event."""

from __future__ import annotations

from functools import lru_cache

from timegraph.vocabulary.document import Document, Factuality

_BY_SLINK: dict[str, Factuality] = {
    "COUNTER_FACTIVE": "counterfactual",
    "NEGATIVE": "denied",
    "NEG_EVIDENTIAL": "denied",
    "MODAL": "planned",
    "CONDITIONAL": "hedged",
}
_PLANNING_MODALS = frozenset("will 'll wo shall would 'd to should must".split())
_FROM_WEAKEST: tuple[Factuality, ...] = ("hedged", "planned", "counterfactual", "denied")


def statuses(document: Document) -> dict[str, tuple[Factuality, str | None]]:
    """Each event's factuality, and the id of the event that reports it."""
    subordinated: dict[str, tuple[str, ...]] = {}
    reporters = {}
    for link in document.links:
        if link.kind == "SLINK":
            subordinated[link.target] = (*subordinated.get(link.target, ()), link.relation)
            if link.relation.endswith("EVIDENTIAL") and link.source in document.by_id:
                reporters[link.target] = link.source
    return {
        it.id: (
            it.factuality
            or _implied(it.tense, it.aspect, it.polarity, it.modality, subordinated.get(it.id, ())),
            reporters.get(it.id),
        )
        for it in document.events
    }


@lru_cache(maxsize=1 << 10)
def _implied(
    tense: str, aspect: str, polarity: str, modality: str | None, slinks: tuple[str, ...]
) -> Factuality:
    signs = {_BY_SLINK[name] for name in slinks if name in _BY_SLINK}
    if "planned" in signs and tense in ("PAST", "PRESENT"):
        signs = signs - {"planned"} | {"hedged"}  # "believes that it sank" is no plan
    modality = (modality or "none").lower()
    if polarity == "NEG":
        if signs & {"counterfactual", "denied"} and "NEGATIVE" not in slinks:
            return "hedged"  # "denied that it had not paid"
        signs.add("denied")
    elif modality in ("would", "should") and aspect.startswith("PERFECTIVE"):
        signs.add("counterfactual")
    elif tense == "FUTURE" or modality in _PLANNING_MODALS:
        signs.add("planned")
    elif modality != "none":
        signs.add("hedged")
    return max(signs, key=_FROM_WEAKEST.index, default="happened")

import pytest

from timegraph.analyser.times import find_times
from timegraph.analyser.times.grammar import RULES


def rules_used(text, anchor):
    phrases = [time.parse for time in find_times(text, anchor)]
    for phrase in phrases:
        phrases.extend(phrase.parts)
    return {phrase.rule for phrase in phrases}


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_a_rule_accepts_and_rejects_its_examples(rule):
    assert rule.accepts and rule.rejects
    for text, values in rule.accepts.items():
        assert " ".join(time.value for time in find_times(text, rule.anchor)) == values, text
        assert rule.name in rules_used(text, rule.anchor), text
    for text in rule.rejects:
        assert rule.name not in rules_used(text, rule.anchor), text


def test_rule_names_are_unique():
    assert len({rule.name for rule in RULES}) == len(RULES)

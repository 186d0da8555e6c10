"""The clauses that are open at some point in a row of phrases, and what lies ahead of it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from timegraph.analyser.syntax import words
from timegraph.analyser.syntax.phrases import Row, attach
from timegraph.analyser.syntax.structure import Chunk, Parse
from timegraph.analyser.syntax.verbs import is_auxiliary

_NOUN = r"[NP][PQTR]*+"
_INSERTION = r"(?:,(?!N[PQTR]*+V)[^,]{1,14}+){1,3}?,"
# A subject, with whatever may stand between it and its verb.
SIMPLE_CLAUSE = re.compile(rf"{_NOUN}(?:CN[PQTR]*+)?V")
CLAUSE = re.compile(
    rf"{_NOUN}(?:(?:(?:,N[PQ]*+){{1,6}},?)?CN[PQTR]*+)?"
    rf"(?:(?:[WS]N?R?V|[DGI])[NPQTRAID]*+|{_INSERTION}[RTQ]*+)?V"
)
_ANOTHER_VERB = re.compile(r"N?[PQTR]*+V")
# A finite verb that an earlier word lays claim to.
_CLAIMED = re.compile(
    r"[SW](?:[^VSW,]*+|,[^V,]*+,)V|C[RTQP,]*+(?:G[NPQTR]*+,|N[PQTR]*+)?V|,N[PR]*+V"
)


@dataclass(slots=True, eq=False)
class Frame:
    """One open clause. What comes before its verb waits in `pending`."""

    role: str
    marker: str = ""
    governor: Chunk | None = None  # None: the verb of the clause around it
    set_off: bool = False  # opened after a comma, so the next comma may close it
    subject: Chunk | None = None
    verb: Chunk | None = None
    pending: list[Chunk] = field(default_factory=list)
    shares: Chunk | None = None  # the verb whose subject a conjunct shares
    gapped: Chunk | None = None
    dated: bool = False

    def add(self, chunk: Chunk, role: str) -> None:
        attach(chunk, self.verb, role)
        if self.verb is None:
            self.pending.append(chunk)

    def set_subject(self, noun: Chunk) -> None:
        if self.subject is not None:
            self.subject.role = "adjunct"
        self.subject, self.shares = noun, None
        self.add(noun, "subject")


class Reader:
    """A position in a row, with the stack of clauses open there."""

    def __init__(self, row: Row, parse: Parse) -> None:
        self.row = row
        self.phrases = row.phrases
        self.codes = "".join(row.codes)
        self.tokens = parse.tokens
        self.lower = parse.tokens.lower
        self.lemmas = parse.lemmas
        self.tags = parse.tags
        self.chunk_at = parse.chunk_at
        self.top = Frame("main")
        self.stack = [self.top]
        self.at = 0
        self.before = "^"  # the code of the phrase before this one
        self.last: Chunk | None = None  # the last phrase that is no comma or conjunction
        self.report: Chunk | None = None  # the "said" of "It fell, he said"

    def open(self, role: str, marker: str = "", governor: Chunk | None = None) -> Frame:
        self.top = Frame(role, marker, governor, self.before == ",")
        self.stack.append(self.top)
        return self.top

    def close(self) -> None:
        """A clause that never found a verb hands its phrases to the one around it."""
        frame = self.stack.pop()
        self.top = self.stack[-1]
        if frame.verb is None:
            for chunk in frame.pending:
                self.top.add(chunk, "adjunct" if chunk.role == "subject" else chunk.role)

    def return_to(self, frame: Frame) -> None:
        while self.top is not frame:
            self.close()

    def leave_insertion(self) -> None:
        """After a comma, a modifier no longer belongs to a clause that was only put in."""
        if (lacking := self.lacking_verb()) is not None:
            self.return_to(lacking)
        elif self.top.set_off and self.top.role in ("relative", "participle"):
            self.close()

    def set_verb(self, verb: Chunk) -> None:
        """Make a verb the head of the innermost clause."""
        frame = self.top
        frame.verb = verb
        verb.role, verb.marker = frame.role, verb.marker or frame.marker
        for chunk in frame.pending:
            chunk.parent = verb
        if frame.subject is not None:
            verb.subject = frame.subject
            if self._is_negative(frame.subject):
                verb.polarity = "NEG"
        elif frame.shares is not None:
            verb.subject = frame.shares.subject
        elif frame.role == "relative":
            verb.subject = frame.governor
        if verb.marker in words.NEGATIVE_MARKERS:
            verb.polarity = "NEG"
        if frame.role == "report":
            attach(verb, self.report, "conjunct" if self.report else "main")
            self.report = self.report or verb
        elif frame.governor is not None:
            verb.parent = frame.governor
        elif len(self.stack) > 1:
            self.stack[-2].add(verb, frame.role)

    def _is_negative(self, subject: Chunk) -> bool:
        """True of "no ship", but not of "no fewer than ten ships"."""
        first = subject.first
        if self.lower[first - 1 : first] == ["neither"]:
            return True
        return (
            self.lower[first] in words.NEGATIVE_SUBJECTS
            and "than" not in self.lower[first : subject.stop]
        )

    def lacking_verb(self) -> Frame | None:
        """The innermost clause that has no verb yet."""
        for frame in reversed(self.stack):
            if frame.verb is None:
                return frame
        return None

    def clause_at(self, at: int) -> re.Match[str] | None:
        """A subject and its verb, unless that verb is better read as in "X after Y fell"."""
        found = CLAUSE.match(self.codes, at)
        if found is None:
            return None
        verb = found.end() - 1
        if self.codes[verb - 1] != "," and not _ANOTHER_VERB.match(self.codes, verb + 1):
            crossed = range(at + 1, verb)
            if any(map(self.may_open_clause, crossed)):
                return None
        return found

    def may_open_clause(self, at: int) -> bool:
        return self.codes[at] == "P" and self.phrases[at].marker in words.CLAUSE_PREPOSITIONS

    def has_agent(self, verb_at: int) -> bool:
        return verb_at + 1 < len(self.codes) and self.phrases[verb_at + 1].marker == "by"

    def stands_alone(self, verb: Chunk) -> bool:
        """Whether a verb has no auxiliary, so that only its tag tells its form."""
        return not any(map(is_auxiliary, self.lower[verb.first : verb.head]))

    def free_verbs(self, start: int) -> int:
        """How many finite verbs from here on have no subject or conjunction of their own."""
        codes = "".join(
            "S" if self.may_open_clause(at) else self.codes[at]
            for at in range(start, len(self.codes))
        )
        return codes.count("V") - len(_CLAIMED.findall(codes))

    def waiting_subjects(self) -> int:
        return sum(frame.verb is None and frame.subject is not None for frame in self.stack)

    def can_spare_verb(self, start: int) -> bool:
        """Whether a new clause could take a verb and leave one for each subject that waits."""
        waiting = self.waiting_subjects()
        return not waiting or self.free_verbs(start) > waiting

    def noun_before(self) -> Chunk | None:
        """The nearest noun, if the last phrase ends in one."""
        if self.last is None:
            return None
        noun = self.row.tails.get(self.last, self.last)
        return noun if noun.kind == "NP" else None

    def lemma(self, chunk: Chunk | None) -> str:
        return self.lemmas[chunk.head] if chunk else ""

    def word(self, chunk: Chunk) -> str:
        return " ".join(self.lower[chunk.first : chunk.stop])

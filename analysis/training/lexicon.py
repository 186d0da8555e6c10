"""Builds the lexicon from WordNet 3.0 (Debian's `wordnet-base`, or the folder in WNSEARCHDIR)."""

import os
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from timegraph.analyser.lexicon import LEXICON_FILE, Word

WORDNET = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))
FILES = {"n": "noun", "v": "verb", "a": "adj"}
CLASSES = """
    adj adj adv top act animal artifact attribute body cognition communication event feeling food
    group location motive object person phenomenon plant possession process quantity relation shape
    state substance time body change cognition communication competition consumption contact
    creation emotion motion perception possession social stative weather adj
""".split()
EVENT_CLASSES = {"act", "event", "process"}
SPECIALIST_CLASSES = {"animal", "plant", "body", "substance", "food"}
Key = tuple[str, str]  # part of speech, offset


@dataclass(frozen=True)
class Synset:
    word_class: str
    words: list[str]
    capitalised: set[str]
    pointers: list[tuple[str, Key, int, int]]  # symbol, target, source word, target word


def _rows(name: str) -> Iterator[list[str]]:
    for line in (WORDNET / name).read_text("latin-1").splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()


def _plain(word: str) -> str:
    return re.sub(r"\(.*", "", word).replace("_", " ").lower()


def read_synsets() -> dict[Key, Synset]:
    synsets = {}
    for pos, name in FILES.items():
        for row in _rows(f"data.{name}"):
            at = 4 + 2 * int(row[3], 16)
            cells = [row[i : i + 4] for i in range(at + 1, at + 1 + 4 * int(row[at]), 4)]
            pointers = [
                (symbol, (kind.replace("s", "a"), offset), int(ends[:2], 16), int(ends[2:], 16))
                for symbol, offset, kind, ends in cells
            ]
            words = [_plain(word) for word in row[4:at:2]]
            capitalised = {_plain(word) for word in row[4:at:2] if word[0].isupper()}
            synsets[pos, row[0]] = Synset(CLASSES[int(row[1])], words, capitalised, pointers)
    return synsets


def read_senses() -> dict[str, dict[Key, float]]:
    """Each word's senses, with their shares within its part of speech."""
    tagged: Counter[tuple[str, str, int]] = Counter()
    for key, number, count in _rows("cntlist.rev"):
        word, _, rest = key.partition("%")
        tagged[_plain(word), " nvara"[int(rest[0])], int(number)] += int(count)
    senses: dict[str, dict[Key, float]] = defaultdict(dict)
    for pos, name in FILES.items():
        for row in _rows(f"index.{name}"):
            word, offsets = _plain(row[0]), row[-int(row[2]) :]
            counts = [tagged[word, pos, n] + 2 / n for n in range(1, len(offsets) + 1)]
            for offset, uses in zip(offsets, counts, strict=True):
                senses[word][pos, offset] = uses / sum(counts)
    return senses


def _is_event(synset: Synset) -> float:
    from_verb = any(symbol == "+" and key[0] == "v" for symbol, key, _, _ in synset.pointers)
    if synset.word_class in EVENT_CLASSES:
        return 1
    if synset.word_class in ("communication", "state", "phenomenon", "time"):
        return 0.6 if from_verb else 0.3 if synset.word_class != "communication" else 0
    return 0


def describe(
    word: str, senses: dict[str, dict[Key, float]], synsets: dict[Key, Synset]
) -> dict[str, str | float]:
    own = senses.get(word, {})
    derived, broader = set(), set()
    same: dict[str, float] = defaultdict(float)
    for key, share in own.items():
        synset = synsets[key]
        for other in synset.words:
            same[other] += (share * senses[other].get(key, 0)) ** 0.5
        for symbol, target, source_word, target_word in synset.pointers:
            if target not in synsets:
                continue
            words = synsets[target].words
            if symbol in "+\\" and source_word and synset.words[source_word - 1] == word:
                derived.add(words[target_word - 1])
            elif symbol in "@>" and share >= 0.12 and (key[0] == "v" or _is_event(synset)):
                broader |= {other for other in words if senses[other].get(target, 0) >= 0.12}
    strong = {other: s for other, s in same.items() if s >= 0.06 and _kept(other, senses)}
    nouns, verbs = ([key for key in own if key[0] == pos] for pos in "nv")
    return {
        "noun_class": synsets[nouns[0]].word_class if nouns else "",
        "verb_class": synsets[verbs[0]].word_class if verbs else "",
        "event_share": round(sum(own[key] * _is_event(synsets[key]) for key in nouns), 2),
        "common": not all(word in synsets[key].capitalised for key in own),
        "derivations": ",".join(sorted(derived - {word})),
        "synonyms": ",".join(
            f"{min(int(strong[other] * 10), 9)}{other}" for other in sorted(set(strong) - {word})
        ),
        "broader": ",".join(sorted(o for o in broader - {word} if _kept(o, senses))),
    }


def _kept(word: str, senses: dict[str, dict[Key, float]]) -> bool:
    """Single words, and verbs of two words such as "break out" and "take office"."""
    if re.fullmatch("[a-z]+ [a-z]+", word):
        return any(pos == "v" for pos, _ in senses[word])
    return bool(re.fullmatch("[a-z.]+", word))


def main() -> None:
    synsets, senses = read_synsets(), read_senses()
    entries = {
        word: describe(word, senses, synsets) for word in list(senses) if _kept(word, senses)
    }
    for entry in entries.values():  # the Latin names of species would double the file
        if entry["noun_class"] in SPECIALIST_CLASSES and not entry["verb_class"]:
            entry["synonyms"] = ""
    for pos in ("noun", "verb"):
        for form, *lemmas in _rows(f"{pos}.exc"):
            if form.isalpha():
                entries.setdefault(form, {})[f"irregular_{pos}"] = lemmas[0]
    LEXICON_FILE.unlink(missing_ok=True)
    columns = [field.name for field in fields(Word)]
    with sqlite3.connect(LEXICON_FILE) as file:
        file.execute(f"CREATE TABLE words (word PRIMARY KEY, {', '.join(columns)}) WITHOUT ROWID")
        rows = [(word, *astuple(Word(**entry))) for word, entry in sorted(entries.items())]  # type: ignore[arg-type]
        file.executemany(f"INSERT INTO words VALUES (?{', ?' * len(columns)})", rows)
    file.execute("VACUUM")


if __name__ == "__main__":
    main()

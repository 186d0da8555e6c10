"""Sentences with Penn tags: CoNLL-2000, UD-EWT and Brown, and their tags on our own tokens."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from analysis.corpora import CORPORA
from analysis.corpora.texts import members
from timegraph.analyser.tokens import Tokens, tokenise

UNKNOWN = ""  # where a corpus does not settle the Penn tag
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "(", "-RCB-": ")"}
_EWT_TAGS = {"NFP": "SYM", "ADD": "NN", "GW": UNKNOWN, "LS": "CD", "AFX": "JJ", **_ESCAPES}
_BROWN_TAGS = {
    brown: penn
    for penn, *browns in map(
        str.split,
        """
        NN nn pn nr; NNS nns nrs; NNP np; NNPS nps; IN in cs; DT at dt dti dts dtx abx; CC cc; CD cd
        JJ jj od jjs; JJR jjr; JJS jjt; RB rb ql qlp rn *; RBR rbr; RBS rbt; TO to; MD md; EX ex
        VB vb be hv do; VBP ber bem; VBZ vbz bez hvz doz; VBD vbd bedz bed hvd dod; UH uh
        VBN vbn ben hvn; VBG vbg beg hvg; PRP pps ppss ppo ppl ppls pp$$; PRP$ pp$; WP wps wpo
        WDT wdt; WP$ wp$; WRB wrb wql; . .; , ,; : : --; ( (; ) ); `` ``; '' ''; POS $
        """.replace("\n", ";")
        .strip("; ")
        .split(";"),
    )
    for brown in browns
}
# Brown's own scheme differs from Penn's on these words in ways that its tags do not show.
_DISPUTED = frozenset("more most less least much only no one first last as so such about".split())


@dataclass(frozen=True)
class Sentence:
    words: list[str]
    tags: list[str]
    chunks: Sequence[str] = ()  # B-NP, I-NP, O...: CoNLL-2000 only


def conll2000(part: str) -> list[Sentence]:
    """`train` or `test`. Its chunks are by people, but its tags are a tagger's."""
    with zipfile.ZipFile(CORPORA / "conll2000.zip") as archive:
        blocks = archive.read(f"conll2000/{part}.txt").decode().strip().split("\n\n")
    columns = (zip(*map(str.split, block.splitlines()), strict=True) for block in blocks)
    return [
        Sentence([_ESCAPES.get(word, word).replace("\\", "") for word in words], list(tags), chunks)
        for words, tags, chunks in columns
    ]


def ewt(part: str) -> list[Sentence]:
    """`train`, `dev` or `test`. "To" is always TO, as in the Penn Treebank."""
    sentences = []
    for _, data in members("ud-ewt.tar.xz", f"{part}.conllu"):
        for block in data.decode().strip().split("\n\n"):
            rows = [line.split("\t") for line in block.splitlines() if re.match(r"\d+\t", line)]
            tags = ["TO" if row[1].lower() == "to" else row[4] for row in rows]
            tags = [_EWT_TAGS.get(tag, tag) for tag in tags]
            sentences.append(Sentence([row[1] for row in rows], tags))
    return sentences


def tagged_brown() -> Iterator[Sentence]:
    with zipfile.ZipFile(CORPORA / "unannotated/brown.zip") as archive:
        for name in sorted(archive.namelist()):
            if re.fullmatch(r"brown/c[a-r]\d\d", name):
                for line in archive.read(name).decode("latin-1").splitlines():
                    if line := re.sub(r"(\s[?!;]/\.\S*)\1", r"\1", line).strip():
                        yield _from_brown(line)


def _from_brown(line: str) -> Sentence:
    pairs = [pair for item in line.split() for pair in _split_clitic(*item.rsplit("/", 1))]
    tags: list[str] = []
    governed = False
    for word, brown in pairs:
        tag = _penn(word, brown)
        if tag == "VB" and not governed and word.lower() != "be":
            # Brown has one tag for the infinitive and the present tense.
            plural_subject = tags[-1:] in (["NNS"], ["WP"], ["WDT"], ["PRP"])
            causative = "VB" in "".join(tags[-4:]) and not tags[-1].startswith("W")
            tag = "VBP" if plural_subject and not causative else UNKNOWN
        if tag.startswith("VB") or tag in ("TO", "MD", "IN"):
            governed = brown.startswith(("to", "md", "do"))
        tags.append(tag)
    return Sentence([word for word, _ in pairs], tags)


def _split_clitic(word: str, brown: str) -> list[tuple[str, str]]:
    tags = re.fullmatch(r"([a-z]+)(?:\+(\w+)|(\*)|(\$))(-.*)?", brown)
    words = re.fullmatch(r"(?i)(.+?)(n't|'[a-z]{0,2})", word)
    if not (tags and words):
        return [(word, brown)]
    return [(words[1], tags[1] + (tags[5] or "")), (words[2], tags[2] or tags[3] or tags[4])]


def _penn(word: str, brown: str) -> str:
    plain, lower = re.sub("-(tl|hl|nc)", "", brown), word.lower()
    tag = _BROWN_TAGS.get(plain, UNKNOWN)
    if word.istitle() and ("-tl" in brown or plain == "nr") and tag[:2] in ("NN", "JJ", "VB"):
        return "NNPS" if tag == "NNS" else "NNP" if tag[0] != "V" else UNKNOWN
    if lower in _DISPUTED or word[0] == "$" or (tag == "CD" and not word[0].isalnum()):
        return UNKNOWN
    special = {("that", "WP"): "WDT", ("what", "WDT"): UNKNOWN, ("to", "IN"): "TO", (";", "."): ":"}
    return special.get((lower, tag), tag)


def project(sentence: Sentence) -> tuple[Tokens, list[str], list[int]]:
    """Our tokens of a sentence, their tags, and the corpus word in which each starts."""
    text = ""
    owners: list[int] = []
    for index, (word, tag) in enumerate(zip(sentence.words, sentence.tags, strict=True)):
        closes = tag in (",", ".", "''", ")", "POS", "HYPH") or word in (";", ":", "%", "n't")
        clitic = word[0] in "'’" and tag != "``"
        opened = not index or sentence.tags[index - 1] in ("``", "(", "$", "HYPH")
        text += "" if opened or closes or clitic else " "
        text += '"' if word in ("``", "''") and len(sentence.words) % 8 else word
        owners += [index] * (len(text) - len(owners))
    tokens = tokenise(text)
    sources = [owners[start] for start in tokens.starts]
    tags = [
        _tag_of_part(word, sentence.words[source], sentence.tags[source])
        for word, source in zip(tokens.words, sources, strict=True)
    ]
    return replace(tokens, sentences=[(0, len(tokens))]), tags, sources


def _tag_of_part(part: str, word: str, tag: str) -> str:
    """Our tokeniser splits some of a corpus's words, above all at hyphens."""
    if len(part) >= len(word) or tag in ("``", "''"):
        return tag
    if not part[0].isalnum():
        return {"-": "HYPH", "$": "$"}.get(part, UNKNOWN)
    if part.isdigit():
        return "CD"
    if tag.startswith("NNP"):
        return "NNP" if part[0].isupper() else UNKNOWN
    if not word.endswith(part):
        return UNKNOWN
    if tag == "JJ":
        return "VBN" if re.search("[^e]ed$", part) else "VBG" if part.endswith("ing") else UNKNOWN
    return tag if len(part) > 3 else UNKNOWN


def abc() -> list[str]:
    """ABC's rural and science stories, untagged. Each opens with its headline."""
    with zipfile.ZipFile(CORPORA / "unannotated/abc.zip") as archive:
        files = [archive.read(f"abc/{name}.txt").decode("latin-1") for name in ("rural", "science")]
    stories = (story for file in files for story in re.split(r"\n\s*\n", file))
    return [story.strip().replace("\n", "\n\n") for story in stories if story.strip()]

"""The declarations in Coq source text, and which of them each one refers to."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import count
from textwrap import dedent

_COMMENT = re.compile(r"\(\*.*?\*\)", re.S)
_HEADING = re.compile(r"^ *\(\*\* \*.*?\*\)\n", re.S | re.M)
_HEAD = re.compile(
    r"\s*(Local )?(Definition|Fixpoint|Record|Class|Inductive|Notation|Context|End)\s+(?:\"')?(\w*)"
)
_TYPE = re.compile(r":(?:[^(){}]|\([^()]*\)|\{[^{}]*\})*")
_FIELD = r"[{;]\s*([\w']+)\s*:"
_MEMBER = {"Record": _FIELD, "Class": _FIELD, "Inductive": r"(?:\||:=)\s*([\w']+)"}
_TOKEN = re.compile(r"[^\W\d][\w']*|:=|=>|[(){}\[\],:;]")
_BINDERS = {"fun", "forall", "exists", "let"}
_BINDERS |= {"Definition", "Fixpoint", "Record", "Class", "Inductive", "Context"}


@dataclass(frozen=True, eq=False)
class Declaration:
    text: str  # with its comments
    references: Mapping[int, Declaration]  # by the offset of the identifier in `text`
    index: int = field(default_factory=count().__next__)  # increases in the order of declaration


@lru_cache(maxsize=2)
def build_scope(texts: tuple[str, ...]) -> Mapping[str, Declaration]:
    """Return the declaration that each name denotes after the files `texts`, read in order."""
    scope: dict[str, Declaration] = {}
    for text in texts:
        section_scope: dict[str, Declaration] = {}
        for keyword, names, source in _split_declarations(text):
            references = find_references(source, ChainMap(section_scope, scope))
            target = section_scope if keyword in ("Local", "Context") else scope
            target |= dict.fromkeys(names, Declaration(source, references))
            if keyword == "End":
                section_scope.clear()
    return scope


def find_references(text: str, scope: Mapping[str, Declaration]) -> dict[int, Declaration]:
    """Return, by offset, the declaration in `scope` of each free identifier of `text`."""
    return {offset: scope[name] for offset, name in _list_free_identifiers(text) if name in scope}


def list_dependencies(root: Declaration) -> list[Declaration]:
    """Return the declarations that `root` refers to, directly or not, in the order of the files."""
    visited, pending = set[Declaration](), list(root.references.values())
    while pending:
        if (declaration := pending.pop()) not in visited:
            visited.add(declaration)
            pending += declaration.references.values()
    return sorted(visited, key=lambda declaration: declaration.index)


def _strip_comments(text: str) -> str:
    """Replace each comment by spaces, so that offsets are unchanged."""
    return _COMMENT.sub(lambda comment: " " * len(comment[0]), text)


@cache
def _split_declarations(text: str) -> list[tuple[str, list[str], str]]:
    """Return each declaration's first keyword, bound names, and source with comments."""
    declarations = []
    for sentence in re.finditer(r".*?\.(?: *$|(?= ))", _strip_comments(text), re.S | re.M):
        if not (head := _HEAD.match(sentence[0])):
            continue
        keyword, names = head[2], [head[3]]
        if keyword == "Context":
            names = re.findall(r"[\w']+", _TYPE.sub("", sentence[0][head.end(2) :]))
        elif keyword in _MEMBER:
            names += re.findall(_MEMBER[keyword], sentence[0])
        source = dedent(_HEADING.sub("", text[sentence.start() : sentence.end()])).strip()
        declarations.append(("Local" if head[1] else keyword, names * (keyword != "End"), source))
    return declarations


@cache
def _list_free_identifiers(text: str) -> list[tuple[int, str]]:
    return list(_iter_free_identifiers(_strip_comments(text)))


def _iter_free_identifiers(code: str) -> Iterator[tuple[int, str]]:
    """A binder is in scope up to the closing bracket. A variable of a pattern counts as free."""
    bound: list[set[str]] = [set()]  # by bracket depth
    let_names: list[set[str]] = []  # which come into scope at the matching "in"
    binder, binder_depth, type_depth = set[str](), 0, 0  # depth 0: not in a binder, or a type
    for match in _TOKEN.finditer(code):
        token = match[0]
        if token in "([{":
            bound.append(set())
        elif token in ")]}":
            type_depth = 0 if type_depth == len(bound) else type_depth
            bound = bound[:-1] or bound
        elif token in _BINDERS and not type_depth:
            binder, binder_depth = set() if token == "let" else bound[-1], len(bound)
            let_names += [binder] * (token == "let")
        elif token == "in" and let_names:
            bound[-1] |= let_names.pop()
        elif token in (",", "=>", ":=") and binder_depth == len(bound):
            binder_depth = type_depth = 0
        elif token == ":" and binder_depth:
            type_depth = type_depth or len(bound)
        elif binder_depth and not type_depth:
            binder.add(token)
        elif not any(token in names for names in bound):
            yield match.start(), token

"""Dividing code, or prose with lists in it, into statements: a name, and what it stands for."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from nonosolve.formats.code.tokens import Node, between_commas
from nonosolve.formats.common.names import axis_of

BINDERS = ("=", ":=", "<-", "=>")
_BARE_TUPLE = " "  # as the bracket of a group that has none
# In the tokens of a statement, joined by spaces. Each gives the name of a list that is altered.
_METHODS = r"(?i:append|push\w*|add\w*|extend|insert|reverse|sort|pop|remove|splice|(?:un)?shift)"
_CHANGE = re.compile(
    rf"""(?x)
      (?<!\S) ([\w$.]+?) (?: \.{_METHODS}\ [(\[] | \ (?:\+=|\*=|<<)\ )    # a.pop(), a += b
    | (?: ^ | :\  | ^del\ ) ([\w$.]+)\ (?:\[[^]"']+\]\ ?)+
      (?: [-+]?=\  | \.\ {_METHODS}\  | $ )                              # a[0] = b, del a[0]
    """
)
_TELLING = 40  # the tokens of a statement, and the characters of a token, that show a change
_REORDERS = re.compile(r"(?:.*\.)?(?:reverse|sort)")


class Statement(NamedTuple):
    nodes: list[Node]
    name: str = ""
    sign: str = ""  # "=" for a variable, ":" for a key or a label, and "" for words before a list
    value: list[Node] = []  # noqa: RUF012
    changes: frozenset[str] = frozenset()  # the names whose lists it adds to or alters


def statements(nodes: list[Node]) -> Iterator[Statement]:
    current: list[Node] = []
    for node in _with_bare_tuples(_unpacked(nodes)):
        is_separator = node.kind == "end" or node.is_sign(",")
        if current and (is_separator or _ends_before(current, node)):
            yield _statement(current)
            current = []
        if not is_separator:
            current.append(node)
    if current:
        yield _statement(current)


def _ends_before(current: list[Node], node: Node) -> bool:
    last = current[-1]
    if not node.starts_line:
        # In prose, the words after a list lead to the next one.
        is_a_list = last.is_bracket and last.text[0] != "("
        return is_a_list and node.kind == "word" and node.text not in ("for", "if")
    if last.is_sign(*BINDERS, ":", "+") or node.is_sign(".", "+"):
        return False
    has_a_value = last.kind == "number" or any(n.is_bracket or n.is_sign(*BINDERS) for n in current)
    return has_a_value or not node.is_bracket


def _unpacked(nodes: list[Node]) -> list[Node]:
    """`cols, rows = a, b` as two statements."""
    nodes = nodes.copy()
    for at in range(len(nodes) - 4):
        one, comma, other, equals, *rest = nodes[at : at + 7]  # rest: `a , b`, or `(a, b)`
        is_a_pair = one.kind == other.kind == "word" and comma.is_sign(",") and equals.is_sign("=")
        if not (is_a_pair and one.starts_line):
            continue
        if len(rest) > 2 and rest[1].is_sign(",") and rest[2].kind != "word":
            nodes[at : at + 7] = one, equals, rest[0], comma, other, equals, rest[2]
        elif len(parts := between_commas(rest[0].items)) == 2:
            nodes[at : at + 5] = one, equals, *parts[0], comma, other, equals, *parts[1]
    return nodes


def _with_bare_tuples(nodes: list[Node]) -> list[Node]:
    """`[2], [1, 1]` as one group, although no bracket holds it."""
    joined: list[Node] = []
    for node in nodes:
        back = 2 if joined and joined[-1].is_sign(",") else 1
        before = joined[-back] if len(joined) >= back else None
        goes_on = node.kind == "numbers" and (back == 2 or not node.starts_line)
        if before and goes_on and (before.kind == "numbers" or before.text == _BARE_TUPLE):
            del joined[-back:]
            if before.kind == "numbers":
                before = replace(before, kind="group", text=_BARE_TUPLE, items=[before])
            before.items.append(node)
            node = before
        joined.append(node)
    return joined


def _statement(nodes: list[Node]) -> Statement:
    if changes := _changes(nodes):
        return Statement(nodes, changes=changes)
    for sign, marks, name_of in (("=", BINDERS, _variable), (":", (":",), _label)):
        if places := [at for at, node in enumerate(nodes[:-1]) if node.is_sign(*marks)]:
            return Statement(nodes, name_of(nodes[: places[-1]]), sign, nodes[places[-1] + 1 :])
    start = next((at for at, node in enumerate(nodes) if node.is_bracket), None)
    if start is None or any(node.is_sign("::") and node.follows_space for node in nodes):
        return Statement(nodes)  # only words, or the declaration of a type
    for name in (_label(nodes[:start]), nodes[0].comment.strip("#/*%-: \n")):
        if axis_of(name):
            if nodes[start].kind == "numbers" and nodes[start].text[0] == "(":
                return Statement(nodes, changes=frozenset([name]))  # a fact, as row_clue(1, 2) is
            return Statement(nodes, name, "", nodes[start:])
    return Statement(nodes, value=nodes)


def _changes(nodes: list[Node]) -> frozenset[str]:
    text = " ".join(node.text[:_TELLING] for node in nodes[:_TELLING])
    names = {_bare_name(one or other) for one, other in _CHANGE.findall(text)}
    if nodes[-1].text == "(" and len(nodes) == 2:  # a bare call, such as Arrays.sort(rows)
        words = _words_within(nodes)
        if any(map(_REORDERS.fullmatch, words)):
            names.update(word.split(".")[0] for word in words)
    if nodes[0].text in ("for", "if", "else", "while") and nodes[-1].text == "{" and names == set():
        inner = list(statements(nodes[-1].items))
        if not any(statement.value for statement in inner):
            names.update(name for statement in inner for name in statement.changes)
    return frozenset(names)


def _words_within(nodes: list[Node]) -> list[str]:
    words = [node.text for node in nodes if node.kind == "word"]
    return words + [word for node in nodes for word in _words_within(node.items)]


def loop_over(statement: Statement) -> dict[str, str]:
    """For `for clue in rows`, that a change to `clue` is one to `rows`."""
    match [node.text for node in statement.nodes[:4]]:
        case ["for", item, "in", whole]:
            return {item: whole}
    return {}


def _bare_name(text: str) -> str:
    return re.sub(r"^(?:self|this)\.", "", text.strip("\"'"))


def _names(nodes: list[Node]) -> list[str]:
    return [_bare_name(node.text) for node in nodes if node.kind in ("word", "string", "number")]


def _label(nodes: list[Node]) -> str:
    return " ".join(_names(nodes))


def _variable(nodes: list[Node]) -> str:
    """The name among its types and keywords, or the key in `level["rows"]`."""
    if nodes and (key := re.fullmatch(r"""\[["'](\w+)["']\]""", nodes[-1].text)):
        return key[1]
    colon = next((at for at, node in enumerate(nodes) if at and node.is_sign(":")), len(nodes))
    names = list(filter(axis_of, _names(nodes))) or _names(nodes[:colon])
    return names[-1] if names else ""

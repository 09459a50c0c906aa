"""The values that code spells out, as JSON would hold them. What is computed stays `Unread`."""

import re
from collections.abc import Iterator
from typing import Any

from nonosolve.errors import FormatError, quoted
from nonosolve.formats.code.tokens import Node, between_commas, tree
from nonosolve.formats.common.names import axis_of

_NOT_PLAIN = "each clue needs its own brackets, as in [[2,1],[3]]"
_CONSTANTS = {"true": True, "false": False, "null": None, "none": None, "nil": None}
_BINDERS = ("=", ":=", "<-", "=>", ":")
# What only builds a list out of the bracket that follows it.
_CONSTRUCTOR = re.compile(
    r"|new\b.*|['@&]|vec !|(?:[\w.]+\.)?"
    r"(?:of|freeze|c|u?int\d*|tuple|Seq|Vector|(?i:(?:as|mutable|int)?(?:list|array)(?:of)?))"
)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}


class Unread(FormatError):
    """A value that only running the code would tell. `has_data`: a literal table took part."""

    kind = "not_evaluated"
    has_data = False


def unread(cause: str, line: int | None, has_data: bool = False) -> Unread:
    error = Unread(f"{cause}, and code is not evaluated", line=line)
    error.has_data = has_data
    return error


def is_data(value: object) -> bool:
    """Whether it could hold clues or a picture, as a number or a list of numbers cannot."""
    if isinstance(value, list):
        return any(isinstance(item, list | dict | str) for item in value)
    return value.has_data if isinstance(value, Unread) else isinstance(value, dict) and bool(value)


def json5_value(text: str) -> Any:
    """That of a text which holds nothing else: JSON with comments, bare keys and the like."""
    nodes = [node for node in tree(text) if node.kind != "end"]
    is_json5 = len(nodes) == 1 and nodes[0].is_bracket and nodes[0].is_closed
    return value_of(nodes[0]) if is_json5 else None


def value_of(node: Node) -> Any:
    text = node.text
    if node.kind == "numbers":
        return list(map(int, re.findall(r"-?\d+", text)))
    if node.kind == "number":
        base = 16 if "x" in text.lower() else 10
        return float(text) if base == 10 and re.search("[.eE]", text) else int(text, base)
    if node.kind == "string":
        return _unescaped(text[3:-3] if text[:3] in ('"""', "'''") else text[1:-1])
    if node.kind == "group":
        value = _group(node)
        if not node.is_closed:
            return unread("a bracket is not closed", node.line, is_data(value))
        return value
    if text.lower() in _CONSTANTS:
        return _CONSTANTS[text.lower()]
    return text if re.fullmatch(r"\d+[a-zA-F]|\?", text) else unread(_NOT_PLAIN, node.line)


def _unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        return chr(int(escape[1][1:], 16)) if escape[1][1:] else _ESCAPES.get(escape[1], escape[1])

    plain = re.sub(r"(?s)\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)", character, text)
    return plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins the pairs


def _group(group: Node) -> Any:
    items = group.items
    if len(items) > 2 and items[0].is_sign("|") and items[-1].is_sign("|"):  # MiniZinc's table
        rows = " ".join(item.text for item in items[1:-1]).split("|")
        return [value_of(tree(f"[{row}]")[0]) for row in rows]
    if group.text != "[" and any(item.is_sign(*_BINDERS) for item in items):
        record: dict[str, Any] = {}
        for name, value, node in bindings(items):
            if record.setdefault(name, value) != value:
                record[name] = unread(f"{quoted(name)} is given twice", node.line, is_data(value))
        return record
    values: list[Any] = []
    for part in between_commas(items):  # some languages put none between them
        is_spaced = part and all(node.kind in ("number", "string", "numbers") for node in part)
        values += map(value_of, part) if is_spaced else [_expression(part, "", group.line)]
    is_only_wrapped = group.text == "(" and len(values) == 1 and not items[-1].is_sign(",")
    return values[0] if is_only_wrapped and is_data(values[0]) else values


def bindings(nodes: list[Node]) -> Iterator[tuple[str, Any, Node]]:
    """Each name, its value and its first node. Data without a name gets one such as `#1`."""
    for number, statement in enumerate(_statements(_one_name_at_a_time(nodes)), 1):
        signs = [at for at, node in enumerate(statement[:-1]) if node.is_sign(*_BINDERS)]
        start = next((at for at, node in enumerate(statement) if node.is_bracket), 0)
        if signs:
            name, start = _name(statement[: signs[-1]], statement[signs[-1]]), signs[-1] + 1
        elif not axis_of(name := _words(statement[:start]) or statement[0].comment):
            name, start = "", 0
        value = _expression(statement[start:], name, statement[0].line)
        is_a_type = any(node.is_sign("::") and node.follows_space for node in statement)
        if ((name and signs) or is_data(value)) and not is_a_type:
            yield name or f"#{number}", value, statement[0]


def _one_name_at_a_time(nodes: list[Node]) -> list[Node]:
    """`a, b = [1], [2]` becomes `a = [1], b = [2]`."""
    nodes = list(nodes)
    for at in range(len(nodes) - 6):
        a, comma, b, equals, one, other_comma, two = nodes[at : at + 7]
        is_a_pair = comma.text == other_comma.text == "," and equals.text == "="
        if is_a_pair and a.kind == "word" and one.is_bracket and two.is_bracket:
            nodes[at : at + 7] = a, equals, one, comma, b, equals, two
    return nodes


def _statements(nodes: list[Node]) -> Iterator[list[Node]]:
    current: list[Node] = []
    for at, node in enumerate(nodes):
        last = current[-1] if current else node
        if node.is_sign(",") and [n.kind for n in nodes[at - 1 : at + 2 : 2]] == ["numbers"] * 2:
            continue  # a tuple without brackets
        if node.starts_line:
            goes_on = nodes[at - 1].is_sign(*_BINDERS, "+", ",") or node.is_sign(".", "+")
            goes_on = goes_on and not (nodes[at - 1].is_sign(":") and node.kind == "word")
            has_a_value = last.is_bracket or any(own.is_sign(*_BINDERS) for own in current[-9:])
            ends = not goes_on and (has_a_value or not node.is_bracket)
        else:  # in prose, the words after a list lead to the next one
            ends = last.text[0] in "[{" and last.is_bracket and node.kind == "word" != node.text
        is_separator = node.kind == "end" or node.is_sign(",")
        if current and (ends or is_separator):
            yield current
            current = []
        current += [] if is_separator else [node]
    yield from filter(None, [current])


def _words(nodes: list[Node]) -> str:
    named = (node for node in nodes if node.kind in ("word", "string", "number"))
    return " ".join(value_of(n) if n.kind == "string" else n.text.split(".")[-1] for n in named)


def _name(nodes: list[Node], binder: Node) -> str:
    """A label or a key is all its words. A variable is one, among its types and keywords."""
    if binder.text == ":":
        return _words(nodes)
    if nodes and nodes[-1].kind == "index" and nodes[-1].text != "[]" * (len(nodes[-1].text) // 2):
        return nodes[-1].text.strip("[]\"'")  # as in level["rows"]
    colon = next((at for at, node in enumerate(nodes) if at and node.is_sign(":")), len(nodes))
    return ["", *_words(nodes[:colon]).split(), *filter(axis_of, _words(nodes).split())][-1]


def _expression(nodes: list[Node], name: str, line: int) -> Any:
    """A literal, perhaps in a constructor; or the data that a call or a block holds."""
    start = next((at for at, node in enumerate(nodes) if node.is_bracket), None)
    if len(nodes) == 1 or start is None:
        return value_of(nodes[0]) if len(nodes) == 1 else unread(_NOT_PLAIN, line)
    is_apart = nodes[1].follows_space or nodes[1].starts_line  # unlike an index
    if is_apart and all(node.kind == "numbers" for node in nodes):
        return list(map(value_of, nodes))
    inner = nodes[start].items
    head = " ".join(node.text for node in nodes[:start] if node.kind != "index")
    data = [value for node in nodes if node.is_bracket and is_data(value := value_of(node))]
    if head == "array2d" and inner and "\n" in (table := inner[-1].text.strip("[] \n")):
        return [list(map(int, re.findall(r"\d{1,18}", row))) for row in table.split("\n")]
    if _CONSTRUCTOR.fullmatch(head) and all(node.kind == "sign" for node in nodes[start + 1 :]):
        value = value_of(nodes[start])
        if head and isinstance(value, dict) and "#1" in value:  # array(..., dtype=int)
            return value["#1"]
        is_wrapped = head and nodes[start].text == "(" and [n.text[0] for n in inner] == ["["]
        return value_of(inner[0]) if is_wrapped else value
    # Keys say what a list is, whatever is done with it. So does a call that takes two tables.
    is_a_call = nodes[start].text == "(" and between_commas(inner)[1:]
    is_handed_on = data[1:] or not name or is_a_call or dict in map(type, data)
    if data and is_handed_on and not axis_of(name) and not any(n.is_sign("+", "*") for n in nodes):
        return data if data[1:] else data[0]
    what = quoted(name) if name else "this list"
    return unread(f"{what} is sliced or computed", line, bool(data))

"""The values that code spells out, as JSON would hold them. What is computed stays `Unread`."""

import json
import re
from contextlib import suppress
from typing import Any

from nonosolve.errors import quoted
from nonosolve.formats.code.statements import BINDERS, Statement, loop_over, statements
from nonosolve.formats.code.tokens import Node, between_commas, tree
from nonosolve.formats.code.values import (
    ANONYMOUS,
    Record,
    Unread,
    as_written,
    is_data,
    is_table,
    unread,
)
from nonosolve.formats.common.names import axis_of

_CONSTANTS = {"true": True, "false": False, "null": None, "none": None, "nil": None}
# What only builds a list out of the bracket that follows it.
_CONSTRUCTOR = re.compile(
    r"|new\b.*|['@&]|vec !|(?:[\w.]+\.)?"
    r"(?:of|freeze|c|u?int\d*|tuple|Seq|Vector|(?i:(?:as|mutable|int)?(?:list|array)(?:of)?))"
)
_NOT_RUN = "code is not evaluated"
_NOT_PLAIN = f"each clue needs its own brackets, as in [[2,1],[3]], and {_NOT_RUN}"


def variables_in(text: str) -> Record:
    return _record(tree(text), is_code=True)


def lenient_values(text: str) -> list[Any] | None:
    """The values of a text that holds nothing else: JSON with comments, bare keys and the like."""
    nodes = [node for node in tree(text) if node.kind != "end"]
    if not nodes or not all(node.is_bracket and node.is_closed for node in nodes):
        return None
    return list(map(value_of, nodes))


def refuse_if_computed(text: str, line: int) -> None:
    """Raise if the table on that line is only a step towards a variable's value."""
    variables = variables_in(text)
    for name in [name for name, first in variables.lines.items() if first <= line][-1:]:
        if isinstance(value := variables[name], Unread) and is_data(value):
            raise value
        if re.search(rf"\b{re.escape(name)}(?:\.T\b|\[[^]\n]{{0,9}}::-1)", text):
            raise unread(f"{quoted(name)} is turned over, and {_NOT_RUN}", line)


def value_of(node: Node) -> Any:
    if node.kind == "numbers":
        return _numbers(node.text)
    if node.kind == "number":
        return float(node.text) if re.search("[.e]", node.text) else int(node.text)
    if node.kind == "string":
        return _string(node.text)
    if node.kind == "group":
        value = _group(node)
        return value if node.is_closed else unread("a bracket is not closed", node.line, value)
    if node.text.lower() in _CONSTANTS:
        return _CONSTANTS[node.text.lower()]
    is_a_block = re.fullmatch(r"\d+[a-zA-F]|\?", node.text)
    return node.text if is_a_block else unread(_NOT_PLAIN, node.line)


def _numbers(text: str) -> list[int]:
    return list(map(int, re.findall(r"-?\d+", text)))


def _string(token: str) -> str:
    quotes = 3 if token[:3] in ('"""', "'''") else 1
    inner = token[quotes:-quotes].replace("\\\n", "").replace("\\'", "'")
    with suppress(ValueError):  # an escape that JSON lacks stays as it is
        inner = json.loads('"' + re.sub(r'(?<!\\)"', r'\\"', inner) + '"', strict=False)
    return inner


def _group(group: Node) -> Any:
    items = group.items
    if len(items) > 2 and items[0].is_sign("|") and items[-1].is_sign("|"):  # MiniZinc's table
        rows = " ".join(item.text for item in items[1:-1]).split("|")
        return [value_of(tree(f"[{row}]")[0]) for row in rows]
    has_keys = any(item.is_sign(":") for item in items)
    has_variables = any(item.is_sign(*BINDERS) for item in items)
    if group.text != "[" and (has_keys or has_variables):
        return _record(items, is_code=has_variables)
    values = [value for part in between_commas(items) for value in _elements(part, group.line)]
    is_only_wrapped = group.text == "(" and len(values) == 1 and not items[-1].is_sign(",")
    return values[0] if is_only_wrapped and is_data(values[0]) else values


def _elements(nodes: list[Node], line: int) -> list[Any]:
    """Some languages put no commas between them."""
    if not nodes:
        return [unread(_NOT_PLAIN, line)]
    if all(node.kind in ("number", "string", "numbers") for node in nodes):
        return list(map(value_of, nodes))
    return [_expression(nodes)]


def _expression(nodes: list[Node], name: str = "") -> Any:
    """A literal, perhaps in a constructor; or the data that a call or a block holds."""
    if len(nodes) == 1:
        return value_of(nodes[0])
    nodes = nodes[: next((at for at, n in enumerate(nodes) if at and n.is_sign("==")), None)]
    start = next((at for at, node in enumerate(nodes) if node.is_bracket), None)
    if start is None:
        return unread(_NOT_PLAIN, nodes[0].line)
    head = " ".join(node.text for node in nodes[:start] if node.kind != "index")
    tail = [node for node in nodes[start + 1 :] if not _is_only_prose(node)]
    if head == "array2d" and not tail:
        return _array2d(nodes[start])
    if _CONSTRUCTOR.fullmatch(head) and not tail:
        return _constructed(nodes[start]) if head else value_of(nodes[start])
    data = [value for node in nodes if node.is_bracket and is_data(value := value_of(node))]
    held = data[0] if len(data) == 1 else data
    # Keys say what a list is, whatever is done with it. So does a call that takes two tables.
    has_keys = any(isinstance(value, dict) for value in data)
    is_a_call = all(map(_is_an_argument, nodes))
    takes_two = len(data) > 1 or (nodes[start].text == "(" and _tables_in(nodes[start]) > 1)
    if data and (has_keys or (is_a_call and (takes_two or not name))):
        return held
    cause = f"{quoted(name) if name else 'this list'} is sliced or computed, and {_NOT_RUN}"
    return unread(cause, nodes[0].line, as_written(data[0]) if data else None)


def _is_only_prose(node: Node) -> bool:
    """Whether it is closing punctuation, or a remark in brackets."""
    is_a_remark = node.text == "(" and node.follows_space
    return node.kind == "sign" or (is_a_remark and not any(n.is_bracket for n in node.items))


def _is_an_argument(node: Node) -> bool:
    is_a_subscript = node.is_bracket and node.text[0] == "[" and not node.follows_space
    return not (node.is_sign("+", "*", "?") or (is_a_subscript and not node.starts_line))


def _tables_in(call: Node) -> int:
    return sum(any(node.kind == "group" for node in part) for part in between_commas(call.items))


def _constructed(bracket: Node) -> Any:
    """`array([...], dtype=int)` is its first argument, and `List.of(1, 2)` is all of them."""
    first, *others = between_commas(bracket.items) or [[]]
    has_keywords = all(any(node.is_sign("=") for node in part) for part in others)
    if bracket.text == "(" and len(first) == 1 and first[0].text[0] == "[" and has_keywords:
        return value_of(first[0])
    return value_of(bracket)


def _array2d(call: Node) -> Any:
    """MiniZinc's `array2d(1..3, 1..2, [...])`, which people write with a row on each line."""
    cells = call.items[-1].text if call.items and call.items[-1].kind == "numbers" else ""
    rows = [row for row in map(_numbers, cells.split("\n")) if row]
    if len(rows) < 2 or len(set(map(len, rows))) > 1:
        return unread("array2d needs one clue on each line", call.line, [[]])
    return rows


def _record(nodes: list[Node], is_code: bool) -> Record:
    """Each Python function or class, and each further run of labels in prose, gets its own."""
    outer = labels = Record(is_code)
    function: Record | None = None
    changes: list[tuple[Record, str, Statement]] = []
    items_of: dict[str, str] = {}
    for statement in statements(nodes):
        first = statement.nodes[0]
        if first.text in ("def", "class") and statement.nodes[-1].text != "{":
            function = _inner(outer, first.line)
        elif first.starts_line and not first.follows_space:
            function = None
        record = outer if function is None else function
        items_of |= loop_over(statement)
        changes += [(record, items_of.get(name, name), statement) for name in statement.changes]
        if not statement.value:
            continue
        value = _expression(statement.value, statement.name)
        if statement.sign != "=" and as_written(value) is None:
            continue  # words under a label
        if statement.sign != "=" and is_code and function is None:
            labels = record = _inner(outer, first.line) if statement.name in labels else labels
        _bind(record, statement, value)
    for change in changes:
        _refuse_changed(*change)
    return outer


def _inner(outer: Record, line: int) -> Record:
    inner: Record = outer.setdefault(f"block at line {line}", Record(is_code=True))
    outer.lines[f"block at line {line}"] = line
    return inner


def _bind(record: Record, statement: Statement, value: Any) -> None:
    line = statement.nodes[0].line
    name = statement.name or f"{ANONYMOUS}{len(record) + 1}"
    if not statement.name and not is_data(value):
        return
    if name in record and (earlier := record[name]) != value:
        how = f"bound twice, and {_NOT_RUN}" if statement.sign == "=" else "given twice"
        written = as_written(earlier if is_data(earlier) else value)
        value = unread(f"the name {quoted(name)} is {how}", line, written)
    record[name] = value
    record.lines.setdefault(name, line)


def _refuse_changed(record: Record, name: str, statement: Statement) -> None:
    written = as_written(record.get(name))
    if not is_table(written) and axis_of(name) and any(map(_has_a_clue, statement.nodes)):
        written = [[]]  # it stands for the clues that the statements add
    if is_data(written):
        line = statement.nodes[0].line
        record[name] = unread(
            f"{quoted(name)} is built up by statements, and {_NOT_RUN}", line, written
        )
        record.lines.setdefault(name, line)


def _has_a_clue(node: Node) -> bool:
    if node.kind == "numbers":
        return any(_numbers(node.text))
    return any(map(_has_a_clue, node.items))

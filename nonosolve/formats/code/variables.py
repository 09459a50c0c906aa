"""A program's variables, as one object for each puzzle that they could spell out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, TypeAlias

from nonosolve.errors import quoted
from nonosolve.formats.code.literals import bindings, is_data, unread
from nonosolve.formats.code.tokens import tree
from nonosolve.formats.common.names import axis_of, words_in

_Scope: TypeAlias = dict[str, Any]

_PLURALS = {"rows", "cols", "columns"}
_OF_BITS = re.compile(r"(?=.*(?:0, 1|1, 0))[][01, ]*")
_METHOD = r"\.(?i:append|push\w*|add\w*|extend|insert|pop|remove|splice|(?:un)?shift)\("
_INDEX = r"""\[[^]\n"']{1,40}\]"""
_CHANGE = re.compile(
    rf"\b(\w+)(?:(?:{_INDEX})*(?:{_METHOD}| *(?:[-+*]=|<<))|(?:{_INDEX})+ *=(?!=))"
)


def objects_in(text: str) -> Iterator[_Scope]:
    """A name is bound once. Both axes, bound again, begin the next puzzle."""
    scopes: list[_Scope] = [{}]
    for name, value, node in bindings(tree(text)):
        if is_data(earlier := scopes[-1].get(name)) and earlier != value:
            if is_data(value) and not isinstance(value, Exception):
                scopes.append({})
            elif node.starts_line and node.follows_space:
                continue  # a function's own variable
            else:
                value = unread(f"the name {quoted(name)} is bound twice", node.line, True)
        scopes[-1][name] = value
    for scope in scopes[1:]:
        if len(axes := [name for name in scope if axis_of(name) and is_data(scope[name])]) == 1:
            raise unread(f"the name {quoted(axes[0])} is bound twice", None)
    for name, line, has_a_clue in _changes(text):
        error = unread(f"{quoted(name)} is built up by statements", line, True)
        holders = [scope for scope in scopes[:1] + scopes[-1:] if is_data(scope.get(name))]
        if axis_of(name) and (holders or has_a_clue):
            raise error
        for scope in holders:
            scope[name] = error
    return (own for scope in scopes for own in _by_puzzle(scope))


def _changes(text: str) -> Iterator[tuple[str, int, bool]]:
    """Each name that a line may alter, that line, and whether it spells out a clue."""
    loop = ""
    for number, line in enumerate(text.split("\n"), 1):
        reorders = re.search(r"\b(?:reverse|sort)\(", line)
        has_a_clue = bool(re.search(r"[=(] ?[\w.]*[\[({][1-9]", line[:200]))
        for name in re.findall(r"\w+", f"{loop} {line}") if reorders else _CHANGE.findall(line):
            yield name, number, has_a_clue
        loop = line if line.lstrip().startswith("for") else ""


def _by_puzzle(scope: _Scope) -> list[_Scope]:
    """`rows2` goes with `cols2` and `matrix2`, and `easy_rows` with `easy_cols`."""
    tagged: dict[tuple[str, ...], _Scope] = defaultdict(dict)
    others: dict[tuple[str, ...], _Scope] = defaultdict(dict)
    for name, value in scope.items():
        numbers = tuple(filter(str.isdigit, words_in(name)))
        axis = axis_of(name)
        is_a_thing = axis and axis.extra and _PLURALS.isdisjoint(words_in(name))  # `arrowDown`
        if is_a_thing and _OF_BITS.fullmatch(repr(value)):
            axis = None
        if axis and (is_data(value) or (isinstance(value, list) and value)):
            tagged[(*numbers, *axis.extra)][name] = value
        else:
            others[numbers[:1]][name] = value
    if not tagged:
        return [scope]
    if all(len(axes) == 1 for axes in tagged.values()):
        tagged = {(): {name: value for axes in tagged.values() for name, value in axes.items()}}

    def could_be_another(name: str, text: str) -> bool:
        """An object; or a table such as `r2`, or one without a name, that is not of 0 and 1."""
        is_numbered = tagged.keys() == {()} and name[-1].isdigit()
        return "{" in text or (is_numbered and bool(re.search("[2-9]", text)))

    rest = {name: own for name, own in scope.items() if not axis_of(name)}
    rest = {name: own for name, own in rest.items() if could_be_another(name, repr(own))}
    return [others[tag[:1]] | axes for tag, axes in tagged.items()] + [rest]

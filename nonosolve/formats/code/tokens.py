"""Text as a tree of tokens and brackets, by the rules that most languages share.

A lexer for one language will not do: code is pasted without a name, and often amid prose.
"""

import re
from dataclasses import dataclass, field

from nonosolve.errors import LimitError

_TOKEN = re.compile(
    r"""(?sx)
      (?P<skip> [\s\ufeff]+ | ```\w* | \*\* | (?:\[\]){1,4}(?=\ ?[A-Za-z{]) | \\. )
    | (?P<comment> /\*.*?(?:\*/|\Z) | (?://|\#|%|--)[^\n]* )
    | (?P<string> \"\"\".*?\"\"\" | '''.*?''' | (?<![\w\])}])`[^`\[\n]*+\n[^`\[]*+`
        | "(?>(?:[^"\\\n]|\\.)*)" | (?<!\w)'(?!\()(?>(?:[^'\\\n]|\\.)*)' )
    | (?P<index> (?<=\w)(?:\[[^][\n]*+\])+ )
    | (?P<numbers> [\[({] (?>(?:[\s,;]|-?\d{1,18}(?![\w.]))*) [\])}] )
    | (?P<number> [-+]?(?>0[xX][0-9a-fA-F]{1,15}
        | (?:\d{1,18}(?:\.\d{1,18}|\.(?=[,\]}]))?|\.\d{1,18})(?:[eE][-+]?\d{1,2})?)(?!\w) )
    | (?P<word> [\w$]+(?:\.[^\W\d]\w*)* )
    | (?P<open> [\[({] ) | (?P<close> [\])}] )
    | (?P<end> ; | \.(?!\S) )
    | (?P<sign> := | <- | => | :: | << | [-+*=!]= | [^`] )
    """
)
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_MOST_TOKENS, _DEEPEST = 2_000_000, 60


@dataclass(slots=True)
class Node:
    """A token, named by its group in the pattern; or a "group" of `items` between brackets.

    "numbers" is a bracket that holds nothing else. It is one token, since most of a file is these.
    """

    kind: str
    text: str  # for a group, its opening bracket
    start: int
    end: int
    line: int
    starts_line: bool = False
    follows_space: bool = False
    comment: str = ""  # the one just before it
    items: list["Node"] = field(default_factory=list)
    is_closed: bool = True
    members: "dict[str | int, Node] | None" = None  # for whoever looks its items up

    @property
    def is_bracket(self) -> bool:
        return self.kind in ("group", "numbers")

    def is_sign(self, *signs: str) -> bool:
        return self.kind == "sign" and self.text in signs


def tree(text: str) -> list[Node]:
    """A bracket that is never closed takes in the rest, and one never opened is a sign."""
    root = Node("group", "", 0, len(text), 1)
    stack, line, starts_line, comment = [root], 1, True, ""
    for count, match in enumerate(_TOKEN.finditer(text)):
        if count > _MOST_TOKENS or len(stack) > _DEEPEST:
            raise LimitError("so much code, or such nesting, is past the limit", line=line)
        kind, token = match.lastgroup or "", match[0]
        if kind in ("skip", "comment"):
            starts_line = starts_line or "\n" in token
            comment = token if kind == "comment" else comment
        elif kind == "close" and any(_CLOSERS.get(group.text) == token for group in stack):
            innermost = stack[-1]
            while _CLOSERS[(group := stack.pop()).text] != token:
                continue
            group.end, group.is_closed = match.end(), group is innermost
            starts_line, comment = False, ""
        else:
            follows_space = text[match.start() - 1 : match.start()] in (" ", "\t")
            node = Node(kind, token, *match.span(), line, starts_line, follows_space, comment)
            stack[-1].items.append(node)
            starts_line, comment = False, ""
            if kind == "open":
                node.kind, node.is_closed = "group", False
                stack.append(node)
        line += token.count("\n")
    return root.items


def between_commas(nodes: list[Node]) -> list[list[Node]]:
    """A comma at the end adds no part."""
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if node.is_sign(",") or node.kind == "end":
            parts.append([])
        else:
            parts[-1].append(node)
    return parts if parts[-1] else parts[:-1]

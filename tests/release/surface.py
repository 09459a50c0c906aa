"""What a program can see of the installed nonosolve, as plain data.

`python tests/release/surface.py FOLDER`, run with a release's own Python, records that release: its
flags and JSON, the files that it writes, and what its page stores in a browser.
`test_release.py` and `web/test_page_keeps_work.py` hold today's code to them.
"""

import base64
import dataclasses
import io
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import click
import httpx
from click.testing import CliRunner
from PIL import Image

import nonosolve
from nonosolve import Puzzle
from nonosolve.cli import main
from nonosolve.formats import FORMATS
from nonosolve.render.layout import PAPERS

CREDITS = {
    "title": "Clé & <猫>",
    "author": "A. N. Other",
    "copyright": "© 2026",
    "license": "CC0-1.0",
    "catalogue": "7",
    "description": "A key",
}
HOOK = ["###.#", ".....", "#..##"]
UNIQUE = {"rows": [[2, 1], [], [3]], "columns": [[1, 1], [1, 1], [1], [1]]}
INPUTS = {
    "unique.json": UNIQUE,
    "probing.json": {"rows": [[1, 1], [2]], "columns": [[1]] * 4},
    "two.json": {"rows": [[1], [1]], "columns": [[1], [1]], "goal": ["#.", ".#"]},
    "typo.json": {
        "rows": [[2], [1], [1]],
        "columns": [[1], [3], [1]],
        "goal": ["###", ".#.", ".#."],
    },
    "colour.json": {"goal": ["rb.", "..b"], "givens": ["r??", "???"], "grid": ["bb.", "..b"]},
    "bad.json": {"rows": [[-1]], "columns": [[1]]},
    "right.json": ["##.#", "....", "###."],
    "ones.json": [[1, 1, 0, 1], [0, 0, 0, 0], [1, 1, 1, 0]],
    "begun.json": ["????", "#???", "????"],
    "other.json": [".#", "#."],
    "mask.json": ["##", ".#"],
}
TEXTS = {
    "mail.txt": "My answer:\n\nXX-X\n----\nXXX-\n\nThanks\n",
    "sizes.txt": "1 1\n1 1\n1\n1\n\n2 1\n0\n3\n",
}
COMMAND_LINES = """
check unique.json right.json
check unique.json ones.json
check unique.json ones.json --black 1
check unique.json begun.json
check --each colour.json unique.json
check two.json other.json --unique
solve unique.json colour.json bad.json --format json
solve typo.json
solve unique.json --time-limit 0
solve unique.json --all --engine constraint --seed 4
solve unique.json --explain
unique unique.json probing.json two.json typo.json --engine cpsat
count two.json typo.json
count two.json --limit 1
hint unique.json
hint unique.json begun.json
hint probing.json --reveal line
audit unique.json probing.json two.json typo.json unique.json --require line --report a.csv
repair two.json --keep mask.json -o fixed.out --to non --preview fixed.png
repair two.json --givens --require line
repair typo.json
repair unique.json
make block.png --size 4x4 --title Block -o block.json
convert unique.json unique.out --to mk
convert two.json two.csv --filled
convert unique.json unique.json --force
print unique.json two.json -o book.pdf --paper letter --order size --title T --no-answers
print two.json -o two.svg --allow-unproved --solved
unique unique.json typo.json --cross-check
check unique.json right.json --report entries.csv
check unique.json mail.txt
solve sizes.txt --first columns
generate -o made/ --size 8x6 --count 2 --seed 20270101
generate -o hard.json --size 15 --grade hard --colors 2 --seed 3
make block.png --size 4 --author A --license CC0-1.0 -o drawn/ --report drawn.html
print unique.json -o interior.pdf --book --paper 6x9in --author A --copyright C
""".strip().splitlines()
# The clock, and sentences that are written for people.
UNPINNED = {"seconds", "reason", "message", "note", "notes", "warnings", "slip", "version"}


def block_png():
    image, stream = Image.new("L", (60, 60), 255), io.BytesIO()
    image.paste(0, (10, 10, 50, 30))
    image.save(stream, "PNG")
    return stream.getvalue()


def requests():
    two, image = INPUTS["two.json"], base64.b64encode(block_png()).decode()
    text = json.dumps([two, UNIQUE])
    return [
        ("check", {"puzzle": UNIQUE, "grid": INPUTS["ones.json"], "black": 1, "name": "n"}),
        ("check", {"puzzle": two, "grid": ".#\n#.", "unique": True}),
        ("solve", {"puzzle": text, "index": 2, "format": "json"}),
        ("solve", {"puzzle": INPUTS["bad.json"]}),
        ("unique", {"puzzle": UNIQUE, "engine": "constraint", "seed": 1, "time_limit": 5}),
        ("count", {"puzzle": two, "limit": 1}),
        ("hint", {"puzzle": UNIQUE, "grid": INPUTS["begun.json"], "reveal": "line"}),
        ("audit", {"puzzle": INPUTS["probing.json"], "require": "line"}),
        ("repair", {"puzzle": two, "keep": INPUTS["mask.json"], "require": "probing"}),
        ("repair", {"puzzle": two, "givens": True}),
        ("make", {"image": image, "width": 4, "height": 4, "colors": 1, "require": None}),
        ("read", {"puzzle": base64.b64encode(text.encode()).decode(), "encoding": "base64"}),
        ("convert", {"puzzle": UNIQUE, "to": "mk"}),
        ("print", {"puzzle": UNIQUE, "answers": False, "paper": "letter"}),
        ("print", {"puzzle": two}),
        ("unique", {"puzzle": UNIQUE, "cross_check": True}),
        ("check", {"puzzle": UNIQUE, "grid": TEXTS["mail.txt"]}),
        ("read", {"puzzle": TEXTS["sizes.txt"], "first": "columns"}),
        ("generate", {"width": 8, "height": 6, "grade": "easy", "seed": 20270101}),
    ]


def pinned(value):
    """JSON in which a key that is not pinned only has to be there."""
    if isinstance(value, dict):
        return {key: "…" if key in UNPINNED else pinned(item) for key, item in value.items()}
    return [pinned(item) for item in value] if isinstance(value, list) else value


def flags():
    context, described = click.Context(main), {}
    for name in main.list_commands(context):
        described[name] = {}
        for parameter in main.get_command(context, name).params:
            facts = parameter.to_info_dict()
            if isinstance(parameter, click.Option):
                for spelling in parameter.opts + parameter.secondary_opts:
                    described[name][spelling] = {"is_flag": facts["is_flag"]}
                    if isinstance(facts["default"], int | float | str):
                        described[name][spelling]["default"] = facts["default"]
                    named = PAPERS if spelling == "--paper" else None  # it takes sizes too
                    if choices := facts["type"].get("choices", named):
                        described[name][spelling]["choices"] = dict.fromkeys(choices, True)
    return described


def commands():
    answers = {}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("block.png").write_bytes(block_png())
        for name, value in INPUTS.items():
            Path(name).write_text(json.dumps(value))
        for name, text in TEXTS.items():
            Path(name).write_text(text)
        for line in COMMAND_LINES:
            workers = [] if line.startswith("convert") else ["--workers", "1"]
            result = CliRunner().invoke(main, [*shlex.split(line), "--json", *workers])
            records = [pinned(json.loads(text)) for text in result.stdout.splitlines()]
            answers[line] = {"exit": result.exit_code, "records": records}
        answers["files"] = dict.fromkeys(sorted(os.listdir()), True)
        header = Path("a.csv").read_text("utf-8-sig").splitlines()[0]
        answers["report"] = {name: at for at, name in enumerate(header.split(","))}
    return answers


def routes(client):
    document, answers = client.get("/openapi.json").json(), {}
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            answers[f"{method} {path}"] = described = {"id": operation["operationId"]}
            if body := operation.get("requestBody"):
                name = body["content"]["application/json"]["schema"]["$ref"].split("/")[-1]
                schema = document["components"]["schemas"][name]
                described["required"] = sorted(schema["required"])
                fields = schema["properties"].items()
                described["defaults"] = {key: field.get("default") for key, field in fields}
    answers["health"] = pinned(client.get("/v1/health").json())
    answers["formats"] = {
        format["name"]: format | {"holds": dict.fromkeys(sorted(format["holds"]), True)}
        for format in client.get("/v1/formats").json()["formats"]
    }
    for number, (route, body) in enumerate(requests()):
        reply = client.post(f"/v1/{route}", json=body)
        kind = reply.headers["content-type"].split(";")[0]
        content = pinned(reply.json()) if kind == "application/json" else reply.text[:4]
        answers[f"{number} {route}"] = {"status": reply.status_code, "type": kind, "body": content}
    return answers


def fullest_puzzles(name):
    """Puzzles that use all that a format can hold."""
    holds = FORMATS[name].holds
    plain = [*HOOK, ".....", "#...."] if name in ("tournament", "answers", "field") else HOOK
    details = {key: text for key, text in CREDITS.items() if key in holds}
    if "givens" in holds:
        details["givens"] = ["?#???", ".????", "?????"]
    puzzles = [Puzzle.from_grid(plain, **details)]
    if "colour" in holds:
        inks = {"palette": {"r": "#cc0000", "b": "#0000cc"}, "background": "#ffeedd"}
        puzzles.append(Puzzle.from_grid(["rb.", "b.b"], **inks))
    if name == "puzzlink":
        puzzles.append(Puzzle.from_grid(["#" * 255]))
    return [p if "goal" in holds else dataclasses.replace(p, goal=None) for p in puzzles]


def attributes(value):
    """Puzzles as JSON, by the names that a caller reads."""
    if isinstance(value, nonosolve.Grid):
        return list(value)
    if isinstance(value, Puzzle):
        return {f.name: attributes(getattr(value, f.name)) for f in dataclasses.fields(value)}
    if hasattr(value, "items"):
        return dict(value)
    return [attributes(item) for item in value] if isinstance(value, list | tuple) else value


def shelf(url):
    """The browser's storage, after some drawing and playing. It needs Chromium."""
    from playwright.sync_api import sync_playwright

    sys.path.append(str(Path(__file__).parent.parent / "web"))
    from visitor import Visitor, chromium, expect

    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        page = chromium(playwright).new_page()
        user = Visitor(page)
        for mode in ("design", "solve"):
            page.goto(f"{url}/#{mode}")
            user.reload()
            for number, puzzle in enumerate(fullest_puzzles("json")):
                path, title = Path(folder, "puzzle.json"), f"{CREDITS['title']} {number}"
                nonosolve.dump(dataclasses.replace(puzzle, title=title), path)
                user.open(path)
                if mode == "design":
                    expect(page.get_by_label("Title")).to_have_value(title)
                else:
                    user.sees(title)
                user.click(1, 1)
            if mode == "design":
                user.resize("width", 2)  # a drawing keeps what is cut off
        return page.evaluate("({...localStorage})")


def record(folder):
    (folder / "files").mkdir(parents=True)
    files = {}
    for name, format in FORMATS.items():
        for number, puzzle in enumerate(fullest_puzzles(name)):
            path = folder / "files" / f"{name}-{number}{(*format.suffixes, '.txt')[0]}"
            nonosolve.dump(puzzle, path, format=name)
            files[path.name] = attributes([puzzle])
        if "several" in format.holds:
            path = folder / "files" / f"{name}-all{(*format.suffixes, '.txt')[0]}.gz"
            nonosolve.dump(2 * fullest_puzzles(name), path, format=name)
            files[path.name] = attributes(2 * fullest_puzzles(name))
    command = [sys.executable, "-m", "nonosolve", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, cwd=folder) as server:
        url = re.search(r"http://\S+", server.stderr.readline())[0]
        with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
            answers = routes(client)
        stored = shelf(url)
        server.send_signal(signal.SIGTERM)
    parts = {"flags": flags(), "commands": commands(), "routes": answers}
    parts |= {"files": files, "shelf": stored}
    for name, part in parts.items():
        lines = (f"{json.dumps(key)}: {json.dumps(item)}" for key, item in part.items())
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]))

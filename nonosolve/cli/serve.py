"""`nonosolve serve`."""

import math
import re
from importlib.util import find_spec

import click

from nonosolve.errors import OptionError
from nonosolve.options import available_cores
from nonosolve.web.policy import MEGABYTE, Policy


def _origins(
    _context: click.Context, _parameter: click.Parameter, given: tuple[str, ...]
) -> tuple[str, ...]:
    """As browsers send them, since any other spelling would silently match nothing."""
    origins = tuple(
        re.sub(r"^(?:(https:.*):443|(http:.*):80)$", r"\1\2", origin.lower().removesuffix("/"))
        for origin in given
    )
    if not all(re.fullmatch(r"\*|[a-z][\w+.-]*://[^/\s*]+", origin) for origin in origins):
        raise click.BadParameter("write a scheme and a host, such as https://example.org, or *")
    return origins


@click.command("serve", context_settings={"show_default": True})
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="0 takes a free one."
)
@click.option(
    "--time-limit",
    type=click.FloatRange(0, min_open=True),
    default=Policy.time_limit,
    metavar="SECONDS",
    help="The most that a request may ask for.",
)
@click.option(
    "--max-size",
    type=click.IntRange(min=1),
    default=Policy.max_bytes // MEGABYTE,
    metavar="MB",
    help="The largest request.",
)
@click.option(
    "--workers",
    type=click.IntRange(min=1),
    metavar="N",
    help="Searches at a time.  [default: every core]",
)
@click.option(
    "--queue",
    type=click.IntRange(min=0),
    default=Policy.queue,
    metavar="N",
    help="Searches that may wait; more get 503.",
)
@click.option(
    "--allow-origin",
    "origins",
    multiple=True,
    metavar="ORIGIN",
    callback=_origins,
    help="Let the pages of this site, such as https://example.org, call the service.",
)
def command(
    host: str,
    port: int,
    time_limit: float,
    max_size: int,
    workers: int | None,
    queue: int,
    origins: tuple[str, ...],
) -> None:
    """Answer over HTTP, and serve a page to draw and play in."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise OptionError("serve needs the extra 'web': pip install 'nonosolve[web]'")
    if math.isnan(time_limit):
        raise OptionError("the time limit must be a number of seconds")
    from nonosolve.web.server import Server, listen, url_of

    policy = Policy(time_limit, max_size * MEGABYTE, workers or available_cores(), queue, origins)
    with listen(host, port) as listener:
        ready = f"Serving on {url_of(listener)} (Ctrl-C stops it)"
        Server(policy, lambda: click.echo(ready, err=True)).run([listener])

"""The kernel's exact methods in plain Python: the same verdicts, more slowly."""

from nonosolve.logic.twin.board import Board
from nonosolve.logic.twin.probing import Prober
from nonosolve.logic.twin.rounds import rounds
from nonosolve.logic.twin.search import Search
from nonosolve.logic.twin.techniques import study

__all__ = ["Board", "Prober", "Search", "rounds", "study"]

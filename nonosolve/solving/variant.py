"""The ladder for a `CpsatModel`. Only CP-SAT knows the caller's rules, so it has one rung."""

from collections.abc import Collection, Generator
from dataclasses import replace

from nonosolve.engines.open_model import CpsatModel
from nonosolve.errors import OptionError
from nonosolve.options import Options
from nonosolve.solving.ladder import Ladder


class VariantLadder(Ladder):
    def __init__(self, model: CpsatModel, options: Options) -> None:
        if options.engine == "constraint":
            raise OptionError("a CpsatModel is solved by CP-SAT, and not by python-constraint")
        # The goal need not keep the rules, so it is no known solution.
        puzzle = replace(model.puzzle, goal=None)
        problem = Ladder.of(puzzle, options).problem  # which has checked its translation
        super().__init__(problem, replace(options, engine="cpsat"), puzzle=puzzle)
        self._model = model._copy(options.seed)

    def _engine(self, known: Collection[bytes]) -> Generator[bytes, None, None]:
        self.proved_by = ("cpsat",)
        return self._model.solutions(known, self._check)

    def reason(self) -> str:
        return self._miscount or "no grid fits both the clues and the added rules"

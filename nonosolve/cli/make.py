"""`nonosolve make`."""

import os
from collections import Counter
from collections.abc import Mapping
from typing import Any, cast

import click

from nonosolve.cli.flags import declared, size_flag
from nonosolve.cli.images import image_questions
from nonosolve.cli.repairs import Answers, Repairs, output_flags
from nonosolve.commands.question import Question
from nonosolve.commands.table import Make


class Making(Repairs):
    def foreseen(self, question: Question) -> Mapping[str, object]:
        make = cast(Make, self.run.command)
        size = {"width": make.width, "height": make.height} if make.height else {}
        return {"title": make.title_for(question) or None, **size}

    def answers(self, questions: list[Question]) -> Answers:
        """Counts of grades are filled once every picture has its candidates."""
        from nonosolve.publish.making.aiming import fill_grades, grades_in

        grade = cast(Make, self.run.command).grade
        counts = {name: count for name, count in grades_in(grade).items() if count}
        if not counts:
            yield from self.run.answers(questions)
            return
        found = list(self.run.answers(questions))
        made = fill_grades((reply.result for _, reply in found if reply.result is not None), counts)
        reached = Counter(own.difficulty.grade for own in made if own.difficulty)
        for name, count in counts.items():
            if reached[name] < count:
                self.run.fall_short(f"the count of {name} puzzles is {reached[name]}, not {count}")
        filled = iter(made)
        for question, reply in found:
            result = None if reply.result is None else next(filled)
            path = self.path_for(question) if self.is_folder else ""
            if (result is None or not result.puzzle) and os.path.exists(path):
                self.run.fall_short(f"{path} is from an earlier run, and is not counted; delete it")
            yield question, reply._replace(result=result)


@declared(Make)
@click.argument("images", nargs=-1, required=True, metavar="IMAGE...")
@click.option("-o", "--output", metavar="OUT", required=True, help="A file, or a folder.")
@size_flag(30, "The grid's size; or its longer side, or a range for that, like 15-30.", ranges=True)
@output_flags
def command(images: tuple[str, ...], size: dict[str, int], **flags: Any) -> None:
    """An IMAGE may be a folder of them."""
    from nonosolve.publish.making.aiming import grades_in

    grades_in(flags["grade"])  # a bad one is refused once, and not for each image
    questions = image_questions(images, ".svg", ".svgz")
    Making(Make, flags | size, [question.source for question in questions]).answer(questions)

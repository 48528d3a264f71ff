"""`labworks grade` and `labworks mark`"""

from argparse import Namespace

from labworks.assignments.authoring.loading import load
from labworks.assignments.grading.class_grades import GradingOptions, grade
from labworks.assignments.grading.notes import notes_on
from labworks.assignments.grading.output import difficulty, headline, write_all
from labworks.cli import output
from labworks.engine.errors import InputError
from labworks.engine.text import translator

_ = translator(__name__)


def main(options: Namespace) -> int:
    paper = load(options.file)
    grading = GradingOptions(options.roster, options.marks, options.encoding, options.credit, options.fresh)
    with output.progress_line() as progress:
        grades = grade(paper, options.submissions, options.out, grading, progress)
    if not grades.store.files:
        output.tell(notes_on(grades))
        raise InputError(_("There is no submission for the assignment “{id}” here.", id=paper.assignment.id))
    status = 0
    if options.marking and grades.to_mark:
        from labworks.cli.screen import show

        grades.save_marks()
        status = show(options, lambda app: app.open_marking(grades))
    with output.progress_line() as progress:
        write_all(grades, options.show_answers, progress)
    print(headline(grades))
    output.print_scene(lambda view: difficulty(grades), braille=True)
    output.tell([*notes_on(grades), _("Written: {path}", path=options.out)])
    return status

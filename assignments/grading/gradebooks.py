"""The grades as spreadsheets."""

from labworks.assignments.grading.class_grades import ClassGrades, Script
from labworks.assignments.grading.marks import PENDING
from labworks.assignments.grading.roster import Member
from labworks.engine.tables.export import to_csv
from labworks.engine.text import printable


def grades_csv(grades: ClassGrades) -> str:
    header = ["student", *(task.id for task in grades.tasks), "total", "status"]
    rows = [
        [
            script.student,
            *(_cell(grades.points(script, task)) for task in grades.tasks),
            _cell(grades.total(script)),
            grades.status(script),
        ]
        for script in grades.scripts
    ]
    missing = [[member.identifiers[0], *[""] * (len(header) - 2), "missing"] for member in grades.missing]
    waiting = [[student, *[""] * (len(header) - 2), PENDING] for student in grades.waiting.values()]
    return to_csv([header, *rows, *waiting, *missing])


def moodle_csv(grades: ClassGrades) -> str:
    """Moodle gives a row with a blank identifier to the student above it, so only full columns are written."""
    listed = _listed(grades)
    fields = {"ID number": "number", "Username": "login", "Email address": "email"}
    columns = {title: [getattr(member, field) for member, _script in listed] for title, field in fields.items()}
    columns = {title: cells for title, cells in columns.items() if cells and all(cells)}
    columns = columns or {"ID number": [member.identifiers[0] for member, _script in listed]}
    totals = [_cell(grades.total(script)) for _member, script in listed]
    return to_csv([[*columns, _title(grades)], *zip(*columns.values(), totals, strict=True)])


def canvas_csv(grades: ClassGrades) -> str:
    """Canvas looks a student up by ID, then by the SIS ids, then by name. A plain id is offered as both SIS ids."""
    rows = []
    for member, script in _listed(grades):
        plain = "" if member.canvas_id or member.number or member.login else member.identifiers[0]
        ids = [member.canvas_id, member.number or plain, member.login or member.email or plain]
        rows.append([member.name or member.identifiers[0], *ids, member.section, _cell(grades.total(script))])
    return to_csv([["Student", "ID", "SIS User ID", "SIS Login ID", "Section", _title(grades)], *rows])


def _listed(grades: ClassGrades) -> list[tuple[Member, Script]]:
    """One unknown student would make Moodle refuse the whole file."""
    known = (script for script in grades.scripts if not grades.is_unknown(script))
    return [(script.member or Member((script.student,)), script) for script in known]


def _title(grades: ClassGrades) -> str:
    return printable(str(grades.paper.assignment.title))


def _cell(points: float | None) -> str:
    return PENDING if points is None else f"{points:g}"

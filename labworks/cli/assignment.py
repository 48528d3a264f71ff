"""`labworks assignment new|list|check|publish|key|schema`"""

import re
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from labworks.assignments import bundled
from labworks.assignments.authoring import loading, starter
from labworks.assignments.authoring.publishing import published
from labworks.assignments.authoring.rehearsal import VARIANTS, find_computable_tasks, rehearse
from labworks.assignments.judging import right_answer
from labworks.assignments.variant import Paper, Variant, checked_id
from labworks.cli import output
from labworks.engine import catalogue
from labworks.engine.errors import InputError, listing
from labworks.engine.files import write_atomically
from labworks.engine.text import printable, translator

_ = translator(__name__)


def main(options: Namespace) -> None:
    {"new": _new, "list": _list, "check": _check, "publish": _publish, "key": _key, "schema": _schema}[options.action](
        options
    )


def _new(options: Namespace) -> None:
    entries = [catalogue.find(lab) for lab in options.labs]
    stem = options.output.stem if options.output else "-".join(["labs", *(entry.id for entry in entries)])
    text = starter.starter(re.sub(r"[^\w.-]+", "-", stem).strip(".-")[:64] or "assignment", entries)
    if options.output is None:
        print(text, end="")
        return
    if options.output.exists():
        raise InputError(_("{file} exists already. Choose another name.", file=options.output))
    write_atomically(options.output, text)
    if not (schema := options.output.with_name(starter.SCHEMA_FILE)).exists():
        write_atomically(schema, starter.json_schema())
    output.tell([_("Written: {path}", path=options.output)])


def _schema(options: Namespace) -> None:
    print(starter.json_schema(), end="")


def _list(options: Namespace) -> None:
    papers = [loading.load(name) for name in bundled.bundled()]
    described = [
        {
            "id": paper.assignment.id,
            "title": str(paper.assignment.title),
            "labs": [part.lab for part in paper.assignment.labs],
            "path": str(paper.path),
        }
        for paper in papers
    ]
    if options.json:
        output.print_json(described)
    else:
        output.print_pairs([(paper.assignment.id, str(paper.assignment.title)) for paper in papers])


def _rehearsed(name: str, variants: int) -> Paper:
    paper, document = loading.read(name)
    with output.progress_line() as progress:
        warnings = rehearse(paper, document, variants, progress)
    output.tell(warnings)
    return paper


def _check(options: Namespace) -> None:
    if not 1 <= options.variants <= 10_000:
        raise InputError(_("--variants must be from 1 to 10000."))
    paper = _rehearsed(options.file, options.variants)
    tasks = len(list(paper.assignment.tasks()))
    print(
        _(
            "{file} is in order. Tasks: {tasks}; points: {points}; variants tried: {count}.",
            file=paper.path,
            tasks=tasks,
            points=paper.assignment.points,
            count=options.variants,
        )
    )
    computable = find_computable_tasks(paper)
    print(
        _(
            "Points that a student can get by running labworks alone: {points} of {total} ({tasks}).",
            points=sum(task.points for task in computable),
            total=paper.assignment.points,
            tasks=listing(task.id for task in computable) or "—",
        )
    )


def _publish(options: Namespace) -> None:
    paper = _rehearsed(options.file, VARIANTS)
    if options.output.exists() and not _is_students_copy(options.output):
        raise InputError(_("{file} exists, and is not a students' copy. Choose another name.", file=options.output))
    write_atomically(options.output, published(paper))
    output.tell([_("Written: {path}", path=options.output)])


def _is_students_copy(path: Path) -> bool:
    """Only such a file, or an empty one, may be replaced: any other might be the one that holds the answers."""
    with suppress(InputError):
        return not path.stat().st_size or loading.load(path).assignment.published
    return False


def _key(options: Namespace) -> None:
    paper = loading.load(options.file)
    paper.require_answers()
    variant, key = Variant(paper, checked_id(options.student)), {}
    for _part, task in paper.assignment.tasks():
        try:
            if (answer := right_answer(variant, task)) is not None:
                key[task.id] = answer
        except InputError as error:
            output.tell([f"{task.id}: {error}"])
    if options.json:
        output.print_json(key)
    else:
        output.print_pairs([(task, printable(str(answer))) for task, answer in key.items()])

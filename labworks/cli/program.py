"""`labworks template` and `labworks check`"""

from argparse import Namespace
from typing import Any

from labworks.assignments.sandbox import find_sandbox_problem, launch_for_checking
from labworks.cli import output
from labworks.engine import catalogue
from labworks.engine.programs.checking import Failure, first_failure, success
from labworks.engine.programs.process import TOTAL_TIMEOUT, StudentProcess, read_source
from labworks.engine.programs.starter import program_of, starter
from labworks.engine.text import translator

_ = translator(__name__)

DIFFERS = 1
_LINES_SHOWN = 20


def main(options: Namespace) -> int:
    entry = catalogue.find(options.lab)
    program_of(entry)
    if "file" not in options:
        print(starter(entry), end="")
        return 0
    student = StudentProcess(read_source(options.file), launch_for_checking, TOTAL_TIMEOUT)
    if problem := find_sandbox_problem():
        output.tell([_("{file} runs with your own rights. {problem}", file=options.file, problem=problem)])
    try:
        failure = first_failure(entry.id, student)
    finally:
        student.close()
    printed = list(student.printed)[-_LINES_SHOWN:]
    if options.json:
        output.print_json(
            {"lab": entry.id, "ok": not failure, "failure": failure and _as_json(failure), "printed": printed}
        )
    else:
        heading = [_("The last lines that the program printed:")] if printed else []
        print(
            *heading,
            *(f"    {line}" for line in printed),
            *(failure.lines() if failure else [success(entry.id)]),
            sep="\n",
        )
    return DIFFERS if failure else 0


def _as_json(failure: Failure) -> dict[str, Any]:
    step, function, call = failure.case
    return {
        "sample": str(failure.trial.title),
        "step": step,
        "function": function.name,
        "inputs": dict(zip(function.arguments, call.arguments, strict=True)),
        "expected": dict(zip(function.results, call.expected, strict=True)),
        "got": None if failure.given is None else dict(zip(function.results, failure.given, strict=True)),
        "error": failure.fault and str(failure.fault),
        "slip": failure.slip and str(failure.slip),
    }

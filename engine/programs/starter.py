"""The file that the student starts from."""

import textwrap

from labworks.engine.catalogue import ENTRIES, Entry
from labworks.engine.errors import InputError, listing
from labworks.engine.programs.declaration import Function, Program
from labworks.engine.text import translator

_ = translator(__name__)


def program_of(entry: Entry) -> Program:
    if not entry.has_program:
        labs = listing(lab for lab, other in ENTRIES.items() if other.has_program)
        raise InputError(_("Lab {lab} has no program to write. These have: {labs}.", lab=entry.id, labs=labs))
    return entry.load_program()


def starter(entry: Entry) -> str:
    advice = _("Write the body of each function. To check it: labworks check {lab} FILE.py", lab=entry.id)
    head = f'"""{entry.id} {entry.title}\n\n{advice}\n"""\n\nimport numpy as np'
    return "\n\n\n".join([head, *map(_stub, program_of(entry).functions)]) + "\n"


def _stub(function: Function) -> str:
    body = f'"""{function.text}\n"""\nraise NotImplementedError  # return {", ".join(function.results)}'
    return f"def {function.signature}:\n{textwrap.indent(body, '    ')}"

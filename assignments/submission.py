"""The file that a student hands in."""

import json
import os
import re
import sys
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, ValidationError

from labworks.assignments.variant import checked_id, student_key
from labworks.engine.errors import InputError
from labworks.engine.text import translator

_ = translator(__name__)

FORMAT = 1
MAX_BYTES = 2_000_000
_DEEPEST = 12


class Submission(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    format: Literal[1]
    assignment: str
    student: str
    answers: dict[str, Any]
    written: AwareDatetime | None = None
    variant: dict[str, dict[str, str]] | None = None
    """For each task of the student's copy, its fingerprint when it was answered."""


def encode(submission: Submission) -> str:
    return submission.model_copy(update={"written": datetime.now(UTC)}).model_dump_json(indent=2) + "\n"


def decode(data: bytes) -> Submission:
    if len(data) > MAX_BYTES:
        raise InputError(_("it is larger than the limit, {size} MB.", size=MAX_BYTES // 10**6))
    try:
        document = json.loads(data)
        json.dumps(document, ensure_ascii=False).encode()  # half of a surrogate pair could not be written out later
        if _depth(document) > _DEEPEST:
            raise ValueError
        submission = Submission.model_validate(document)
    except ValidationError as error:
        key = next(iter(error.errors()[0]["loc"]), "format")
        raise InputError(_("it is not a submission: “{key}” is missing or wrong.", key=key)) from None
    except ValueError, RecursionError:
        raise InputError(_("it is not JSON, or is damaged.")) from None
    return submission.model_copy(update={"student": checked_id(submission.student)})


def _depth(value: Any) -> int:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + max(map(_depth, parts), default=0)


def file_stem(student: str) -> str:
    """A safe name for a student's file. An id that is not safe as it stands gets a suffix, to keep it distinct."""
    key = student_key(student)
    encodable = os.fsdecode(key.encode(sys.getfilesystemencoding(), "replace"))
    safe = re.sub(r"[^\w@.-]+|^\.+|\.{2,}", "_", encodable)[:50].rstrip(".")
    is_device = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", safe)
    return safe if safe == key and not is_device else f"{safe.replace('.', '_')}~{sha256(key.encode()).hexdigest()[:8]}"

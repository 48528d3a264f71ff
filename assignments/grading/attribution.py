"""Deciding whose each file is. The platform vouches for the uploader; the id within a file is only a claim."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from labworks.assignments.grading.collecting import Rejection, SubmissionFile
from labworks.assignments.grading.roster import Roster
from labworks.assignments.grading.uploaders import Uploader
from labworks.assignments.variant import checked_id
from labworks.engine.errors import InputError, listing
from labworks.engine.text import translator

_ = translator(__name__)

_UNDATED = datetime.min.replace(tzinfo=UTC)


class HeldFile(NamedTuple):
    """A file whose id is not its uploader's. It waits for the instructor."""

    file: SubmissionFile
    owner: str | None
    """The uploader's own id, if that is known."""


@dataclass
class Attribution:
    accepted: dict[str, SubmissionFile] = field(default_factory=dict)
    """The file that is graded, by the roster's key for the student."""
    contested: set[str] = field(default_factory=set)
    """The keys of the students who have several files with different answers."""
    held: list[HeldFile] = field(default_factory=list)
    duplicates: list[Rejection] = field(default_factory=list)


def attribute_files(files: Sequence[SubmissionFile], roster: Roster) -> Attribution:
    """Give each student the latest of their own files."""
    attribution, owners = Attribution(), _identify_uploaders(files, roster)
    files_by_student = defaultdict[str, list[SubmissionFile]](list)
    for file in files:
        key = roster.key_of(file.credited_to or file.submission.student)
        owner = owners.get(file.uploader) if file.uploader else None
        if file.is_superseded:
            continue
        if file.credited_to or not file.uploader or (owner and roster.key_of(owner) == key):
            files_by_student[key].append(file)
        else:
            attribution.held.append(HeldFile(file, owner))
    for key, candidates in files_by_student.items():
        *earlier_files, latest = sorted(candidates, key=lambda file: file.submission.written or _UNDATED)
        attribution.accepted[key] = latest
        for earlier in earlier_files:
            reason = _("it is a duplicate of {file}, which is graded.", file=latest.name)
            if earlier.submission.answers != latest.submission.answers:
                attribution.contested.add(key)
                reason = _(
                    "it is a duplicate with other answers. The later one, {file}, is graded; --credit chooses either.",
                    file=latest.name,
                )
            attribution.duplicates.append(Rejection(earlier.name, reason))
    return attribution


def credit_file(files: Sequence[SubmissionFile], roster: Roster, request: str) -> None:
    """Carry out `--credit FILE[=STUDENT]`: mark that file as the student's, and their other files as superseded."""
    is_whole_name = "=" not in request or any(request in file.name for file in files)
    pattern, _sign, student = (request, "", "") if is_whole_name else request.rpartition("=")
    held = attribute_files(files, roster).held
    matches = [file for file in files if pattern == file.name] or [
        file for file, _owner in held if pattern in file.name
    ]
    matches = matches or [file for file in files if pattern in file.name]
    if len(matches) != 1:
        message = _(
            "--credit {pattern} must match one submission's file name, and matches {count}: {files}.",
            pattern=pattern,
            count=len(matches),
            files=listing(file.name for file in matches) or "—",
        )
        raise InputError(message)
    (chosen,), owners = matches, _identify_uploaders(files, roster)

    def get_owner(file: SubmissionFile) -> str | None:
        return file.credited_to or (owners.get(file.uploader) if file.uploader else file.submission.student)

    if not (owner := student or get_owner(chosen)):
        message = _(
            "The id of {uploader} is not known. Give a --roster with names, or write --credit “{pattern}=ID”.",
            uploader=str(chosen.uploader),
            pattern=pattern,
        )
        raise InputError(message)
    if roster.members and not roster.find(owner):
        raise InputError(_("--credit: {student} is not on the roster.", student=owner))
    if chosen.credited_to == owner and not chosen.is_superseded:
        return  # a repeated command must not supersede a file that has arrived since
    chosen.credited_to = checked_id(owner)
    for file in files:
        if (other := get_owner(file)) and roster.key_of(other) == roster.key_of(owner):
            file.is_superseded = file is not chosen


def _identify_uploaders(files: Sequence[SubmissionFile], roster: Roster) -> dict[Uploader, str]:
    """Find each uploader's own id: by the instructor's word, by the roster, by their name, and then by elimination."""
    claims = defaultdict[Uploader, dict[str, str]](dict)
    owners: dict[Uploader, str] = {}
    for file in files:
        if file.uploader and file.credited_to:
            owners.setdefault(file.uploader, file.credited_to)
        elif file.uploader:
            claims[file.uploader][roster.key_of(file.submission.student)] = file.submission.student
    for uploader, claimed in claims.items():
        members = roster.find_uploader(uploader)
        if len(members := [member for member in members if member.key in claimed] or members) == 1:
            owners.setdefault(uploader, members[0].identifiers[0])

    def resembles(uploader: Uploader, student: str) -> bool:
        member = roster.find(student)
        return any(map(uploader.resembles, member.identifiers if member else [student]))

    def assign_unique(candidates: dict[Uploader, dict[str, str]]) -> bool:
        """Give each free id to the one unidentified uploader who has no other candidate."""
        taken = {roster.key_of(student) for student in owners.values()}
        claimants = defaultdict[str, list[Uploader]](list)
        for uploader, students in candidates.items():
            free = [key for key in students if key not in taken]
            if uploader not in owners and len(free) == 1:
                claimants[free[0]].append(uploader)
        unique = {uploaders[0]: key for key, uploaders in claimants.items() if len(uploaders) == 1}
        owners.update({uploader: candidates[uploader][key] for uploader, key in unique.items()})
        return bool(unique)

    def find_resembling(students_by_uploader: dict[Uploader, dict[str, str]]) -> dict[Uploader, dict[str, str]]:
        return {
            uploader: {key: student for key, student in students.items() if resembles(uploader, student)}
            for uploader, students in students_by_uploader.items()
            if uploader not in owners
        }

    assign_unique(find_resembling(claims))
    everyone = {member.key: member.identifiers[0] for member in roster.members}
    assign_unique(find_resembling(dict.fromkeys(claims, everyone)))
    while assign_unique(claims):
        pass
    return owners

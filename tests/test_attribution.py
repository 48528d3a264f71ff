"""Whose grade a file becomes, and what an output directory remembers."""

import shutil
import zipfile
from pathlib import Path

import pytest

from labworks.assignments.grading.uploaders import Uploader, find_uploader

from example import Course, key_of, submission

EARLY, LATE = "2027-01-01T10:00:00Z", "2027-01-02T10:00:00Z"
NAMES = {
    "moodle": {"A": "Anna Lee_501_assignsubmission_file/{}", "B": "Boris Orlov_502_assignsubmission_file_{}"},
    "canvas": {"A": "leeanna_LATE_501_9001_{}", "B": "orlovboris_502_9002_{}"},
}
ROSTERS = {
    "none": None,
    "ids": "student\ns1\ns2\n",
    "names": "student,name\ns1,Anna Lee\ns2,Boris Orlov\n",
    "canvas": 'Student,ID,SIS Login ID,Section\n"Lee, Anna",501,s1,A\n"Orlov, Boris",502,s2,A\n',
    "worksheet": "Identifier,Full name,ID number\nParticipant 501,A. L.,s1\nParticipant 502,B. O.,s2\n",
}


@pytest.fixture
def course(tmp_path, cli):
    return Course(tmp_path, cli)


def write_archive(course, platform, uploads):
    """Each upload is (uploader, file name, id in the file, whether it has the right answers, time)."""
    with zipfile.ZipFile(course.inbox / "class.zip", "w") as archive:
        for uploader, name, student, is_answered, written in uploads:
            text = submission(student, key_of(course.file, student) if is_answered else {}, written=written)
            archive.writestr(NAMES[platform][uploader].format(name), text)


def get_totals(course):
    return {student: (row["total"], row["status"]) for student, row in course.grades.items()}


@pytest.mark.parametrize("platform", NAMES)
@pytest.mark.parametrize("roster", ROSTERS)
def test_an_upload_under_another_id_harms_nobody(platform, roster, course, table):
    uploads = [
        ("A", "a.json", "s1", True, EARLY),
        ("B", "b.json", "s2", True, EARLY),
        ("A", "x.json", "s2", False, LATE),
    ]
    write_archive(course, platform, uploads)
    result = course.grade(*(["--roster", table(ROSTERS[roster])] if ROSTERS[roster] else []))
    assert get_totals(course) == {"s1": ("8", "graded"), "s2": ("8", "graded")}
    assert [row[-1] for row in course.rows("moodle.csv")[1:]] == ["8", "8"]
    assert "x.json: it bears the id “s2”, but was uploaded by" in result.err


@pytest.mark.parametrize("platform", NAMES)
def test_an_id_that_two_unknown_uploaders_claim_waits(platform, course):
    write_archive(course, platform, [("B", "b.json", "s2", True, EARLY), ("A", "x.json", "s2", False, LATE)])
    course.grade()
    assert (get_totals(course), course.rows("moodle.csv")[1:]) == ({"s2": ("", "pending")}, [])
    assert (
        "is not known" in course.cli("grade", course.file, course.inbox, "--out", course.out, "--credit", "b.json").err
    )
    course.grade("--credit", "b.json=s2")
    assert get_totals(course) == {"s2": ("8", "graded")}


def test_an_id_within_the_uploader_s_name_settles_a_claim(course):
    write_archive(course, "moodle", [("B", "b.json", "boris", True, EARLY), ("A", "x.json", "boris", False, LATE)])
    course.grade()
    assert get_totals(course) == {"boris": ("8", "graded")}


@pytest.mark.parametrize("claimed_id", ["s2", "mistyped"])
def test_a_credited_file_is_graded_on_the_variant_that_was_seen(claimed_id, course, table):
    write_archive(course, "moodle", [("A", "a.json", claimed_id, True, LATE), ("B", "b.json", "s2", False, EARLY)])
    course.grade("--roster", table(ROSTERS["names"]))
    assert get_totals(course) == {"s1": ("", "pending"), "s2": ("0", "graded")}
    for options in (["--credit", "Anna Lee"], []):
        course.grade(*options)
        assert get_totals(course) == {"s1": ("8", "graded"), "s2": ("0", "graded")}
    assert (course.out / "feedback" / "s1.html").exists()


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (
            ["Anna Lee_501_assignsubmission_file_", "B_502_assignsubmission_file", "a.json"],
            ("moodle", "501", "Anna Lee"),
        ),
        (["leeanna_501_9_work.zip", "orlov_502_9_work.json"], ("canvas", "501", "leeanna")),
        (["LATE_anon_a1B2c_9_work.json"], ("canvas", "a1B2c", "anon")),
        (["batch_2027_01_07", "lab_1_2_anna.json"], None),
    ],
)
def test_the_outermost_platform_name_is_the_uploader(parts, expected):
    assert find_uploader(parts, "lab_1_2") == (expected and Uploader(*expected))


def test_a_late_batch_joins_the_class(course, table):
    course.hand_in("work.json", "s1")
    course.grade("--roster", table(ROSTERS["names"]))
    course.hand_in("work.json", "s2", {"why": "projects"})
    course.grade()
    assert get_totals(course) == {"s1": ("8", "graded"), "s2": ("7", "graded")}
    assert [row[0] for row in course.rows("canvas.csv")[-2:]] == ["Anna Lee", "Boris Orlov"]
    course.grade("--fresh")
    assert get_totals(course) == {"s1": ("", "missing"), "s2": ("7", "graded")}


def test_a_late_batch_does_not_replace_a_released_gradebook(cli, tmp_path):
    release = shutil.copytree(Path(__file__).parent / "released" / "0.1.0", tmp_path / "release")
    before = (release / "results" / "grades.csv").read_bytes()
    result = cli("grade", release / "tables.yaml", release / "inbox" / "boris.json", "--out", release / "results")
    assert (result.code, (release / "results" / "grades.csv").read_bytes()) == (2, before)
    assert "has grades for anna, whose submissions are not given" in result.err


@pytest.mark.parametrize("name", ["grades.csv", "canvas.csv"])
def test_the_instructor_s_own_spreadsheet_is_not_replaced(name, course, table):
    course.hand_in("a.json", "anna")
    path = table("student,quiz\nanna,5\n", name)
    result = course.cli("grade", course.file, course.inbox, "--out", path.parent)
    assert (result.code, path.read_text()) == (2, "student,quiz\nanna,5\n")


def test_a_duplicate_neither_hides_pending_nor_outlasts_marking(course, table):
    course.hand_in("a.json", "anna", {"proof": "First."}, written=EARLY)
    course.hand_in("b.json", "anna", {"proof": "Second."}, written=LATE)
    course.grade()
    assert get_totals(course) == {"anna": ("8", "pending")}
    course.grade("--marks", table("student,proof\nanna,2\n"))
    assert get_totals(course) == {"anna": ("10", "graded")}


def test_the_instructor_can_choose_the_earlier_duplicate(course):
    course.hand_in("a.json", "anna", written=EARLY)
    course.hand_in("b.json", "anna", {"why": "projects"}, written=LATE)
    course.grade()
    assert get_totals(course) == {"anna": ("7", "duplicate")}
    course.grade("--credit", "a.json")
    assert get_totals(course) == {"anna": ("8", "graded")}

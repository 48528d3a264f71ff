import io
import zipfile

import pytest

from labworks.assignments.submission import file_stem

from example import ASSIGNMENT, SOLUTION, Course, key_of, submission

CANVAS_ROSTER = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12)
    Points Possible,,,,,10
"Lee, Anna",501,007,anna,A1,9
"Orlov, Boris",502,008,boris,A2,
"Park, Vera",503,009,vera,A2,
"""


@pytest.fixture
def course(tmp_path, cli):
    return Course(tmp_path, cli)


def test_each_student_is_graded_on_their_own_variant(course):
    course.hand_in("a.json", "anna", {"proof": "Because."}, total=100)
    course.hand_in("b.json", "boris", key_of(course.file, "anna"))
    result = course.grade()
    assert ",".join(course.rows()[0]) == "student,count,by-hand,why,curve,proof,program,tune,centres,total,status"
    assert course.rows()[1] == ["anna", "2", "2", "1", "0", "pending", "0", "2", "1", "8", "pending"]
    assert (course.grades["boris"]["by-hand"], course.grades["boris"]["centres"]) == ("0", "0")
    assert "Students graded: 2" in result.out
    assert "still to be marked" in result.err
    assert "50.0%" in (course.out / "summary.html").read_text("utf-8")


def test_bad_files_are_named_and_the_rest_is_graded(course):
    course.hand_in("anna.json", "anna")
    bad = {
        "broken.json": ("{", "not JSON"),
        "deep.json": ("[" * 100_000, "not JSON"),
        "list.json": ("[]", "not a submission"),
        "huge.json": (" " * 2_000_001, "larger than the limit"),
        "foreign.json": (submission("x", {}).replace("separable", "other"), "another assignment"),
        "newer.json": (submission("x", {}).replace('"format": 1', '"format": 2'), "format"),
        "nameless.json": (submission(" ", {}), "id must be"),
        "half.json": (submission("x", {"proof": "\ud800"}), "damaged"),
        "torn.zip": ("PK", "damaged"),
        "essay.pdf": ("%PDF-1.4", "not JSON"),
        "anna (1).json": ((course.inbox / "anna.json").read_text(), "duplicate"),
    }
    for name, (text, _reason) in bad.items():
        (course.inbox / name).write_text(text)
    lines = course.grade().err.splitlines()
    assert [
        name for name, (_text, reason) in bad.items() if not any(name in line and reason in line for line in lines)
    ] == []
    assert {student: row["total"] for student, row in course.grades.items()} == {"anna": "8"}


def test_of_different_duplicates_the_later_counts_and_is_flagged(course):
    course.hand_in("a.json", "anna", written="2027-01-02T10:00:00Z")
    course.hand_in("b.json", "ANNA ", {"count": -1}, written="2027-01-01T10:00:00Z")
    assert "b.json: it is a duplicate with other answers" in course.grade().err
    assert (course.grades["anna"]["total"], course.grades["anna"]["status"]) == ("8", "duplicate")


def test_the_zips_of_moodle_and_canvas(course):
    def text(student):
        return submission(student, key_of(course.file, student))

    inner = io.BytesIO()
    with zipfile.ZipFile(inner, "w") as archive:
        for number in range(30):
            archive.writestr(f"{number}.png", "")
        archive.writestr("work.json", text("vera"))
    with zipfile.ZipFile(course.inbox / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Anna Lee_12345_assignsubmission_file_/work.json", text("anna"))
        archive.writestr("orlovboris_LATE_502_9876_work-1.json", text("boris"))
        archive.writestr("Vera Park_12346_assignsubmission_file_/work.zip", inner.getvalue())
        archive.writestr("../../escape.json", text("gleb"))
        archive.writestr("__MACOSX/._work.json", "litter")
        archive.writestr("bomb.json", " " * 30_000_000)
        archive.writestr("unbounded.json", text("ivan"), zipfile.ZIP_BZIP2)
    err = course.grade().err
    assert list(course.grades) == ["anna", "boris", "gleb", "vera"]
    assert "bomb.json" in err
    assert "MACOSX" not in err
    assert not list(course.folder.parent.rglob("escape.json"))


def test_the_submissions_may_lie_within_the_output_folder(course):
    course.hand_in("a.json", "anna")
    course.out = course.inbox = course.folder
    assert "Not graded" not in course.grade().err + course.grade().err
    assert list(course.grades) == ["anna"]


def test_renaming_a_task_or_an_option_does_not_pass_unnoticed(course):
    course.hand_in("a.json", "anna")
    course.file.write_text(ASSIGNMENT.replace("id: count", "id: number").replace("reflects", "mirrors"), "utf-8")
    err = course.grade().err
    assert "does not have: count (1)" in err
    assert "earn nothing: reflects (1)" in err


def test_a_canvas_roster_gives_the_gradebooks_their_ids(course, table):
    for student in ("anna", "008", "stranger"):
        course.hand_in(f"{student}.json", student)
    err = course.grade("--roster", table(CANVAS_ROSTER)).err
    assert {student: row["status"] for student, row in course.grades.items()} == {
        "anna": "graded", "008": "graded", "stranger": "unknown", "009": "missing",
    }  # fmt: skip
    assert "Missing: 009" in err
    assert "stranger" in err
    assert course.rows("canvas.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Separable classes"],
        ["Lee, Anna", "501", "007", "anna", "A1", "8"],
        ["Orlov, Boris", "502", "008", "boris", "A2", "8"],
    ]
    assert course.rows("moodle.csv") == [
        ["ID number", "Username", "Separable classes"],
        ["007", "anna", "8"],
        ["008", "boris", "8"],
    ]


@pytest.mark.parametrize(
    "roster",
    [
        "student,name\nanna,Анна Ли\nboris,Борис\n",
        "Группа 1;\r\n\r\nStudent;ФИО\r\n Anna ;Анна Ли\r\n;\r\nboris;Борис\r\n".encode("cp1251"),
        "First name\tLast name\tID number\nАнна\tЛи\tanna\nБорис\t\tboris\n".encode("utf-16"),
    ],
)
def test_rosters_as_people_save_them(roster, course, table):
    course.hand_in("a.json", "anna")
    course.grade("--roster", table(roster))
    assert [row["status"] for row in course.grades.values()] == ["graded", "missing"]
    name, canvas_id, sis_id, *_rest = course.rows("canvas.csv")[1]
    assert (name, canvas_id, sis_id.lower()) == ("Анна Ли", "", "anna")


def test_names_and_answers_stay_text(course):
    names = ["[red]x[/]", "<b>", "=1+1", "../x", "..\\x", "con", "/etc/x"]
    for index, name in enumerate(names):
        course.hand_in(f"{index}.json", name, {"proof": "=SUM(1)<script>alert(1)</script>", "count": "<img src=x>"})
    before = set(course.folder.rglob("*"))
    course.grade()
    assert all(path.is_relative_to(course.out) for path in set(course.folder.rglob("*")) - before)
    assert len(list((course.out / "feedback").iterdir())) == len(names)
    for name in ("grades.csv", "moodle.csv", "canvas.csv", "marks.csv"):
        assert not [cell for row in course.rows(name) for cell in row if cell.startswith("=")]
    pages = "".join(path.read_text("utf-8") for path in course.out.rglob("*.html"))
    assert not any(tag in pages for tag in ("<script", "<img", "· <b>"))
    assert "changed" not in course.grade().err


def test_file_names_keep_to_the_systems_encoding(monkeypatch):
    monkeypatch.setattr("sys.getfilesystemencoding", lambda: "ascii")
    assert file_stem("Вера").isascii()
    assert file_stem("Вера") != file_stem("Глеб")


def test_feedback_shows_nobody_else_and_right_answers_only_on_request(course):
    course.hand_in("a.json", "anna", {"why": "projects"})
    course.hand_in("b.json", "boris", {"proof": "Boris wrote this."})
    page = course.out / "feedback" / "anna.html"
    course.grade()
    assert not any(word in page.read_text("utf-8").lower() for word in ("boris", "reflects", "secret"))
    course.grade("--show-answers")
    assert "reflects" in page.read_text("utf-8")


@pytest.mark.usefixtures("sandbox")
def test_programs_earn_credit_by_groups_and_a_hanging_one_loses_no_others(course):
    partly = SOLUTION.replace("x @ x + 1", "x[:2] @ x[:2] + 1")
    for student, source in {
        "anna": SOLUTION,
        "boris": partly,
        "gleb": "def update(:",
        "vera": "while True: pass",
        "zoya": SOLUTION.replace("x @ x + 1", "x @ x"),
    }.items():
        course.hand_in(f"{student}.json", student, {"program": source})
    course.grade()
    assert [row["program"] for row in course.grades.values()] == ["4", "3", "0", "0", "1"]
    assert "an entry for gamma" in (course.out / "feedback" / "zoya.html").read_text("utf-8")
    assert "endless loop" in (course.out / "feedback" / "vera.html").read_text("utf-8")


@pytest.mark.usefixtures("sandbox")
def test_a_sandbox_that_fails_to_start_costs_the_student_nothing(course, monkeypatch):
    monkeypatch.setattr("labworks.assignments.sandbox.WORKER_SOURCE", "raise SystemExit")
    course.hand_in("a.json", "anna", {"program": SOLUTION})
    assert "could not be started" in course.grade().err
    assert course.grades["anna"]["program"] == "pending"


def test_without_a_sandbox_code_is_never_run(course, monkeypatch):
    monkeypatch.setenv("PATH", str(course.folder))
    witness = course.folder / "ran"
    course.hand_in("a.json", "anna", {"program": f"open({str(witness)!r}, 'w')"})
    assert "apt install bubblewrap" in course.grade().err
    assert (course.grades["anna"]["program"], course.grades["anna"]["total"]) == ("pending", "8")
    assert not witness.exists()

"""The instructor's own marks: none is lost, and none counts for an answer that it was not given to."""

import pytest

from labworks.assignments.authoring.loading import load
from labworks.assignments.grading.class_grades import grade
from labworks.assignments.grading.marks import read_points
from labworks.engine.errors import InputError

from example import ASSIGNMENT, Course


@pytest.fixture
def course(tmp_path, cli):
    course = Course(tmp_path, cli)
    course.hand_in("a.json", "007", {"proof": "Because φ > 0.", "why": "projects"})
    return course


def proof_of(course):
    return course.grades["007"]["proof"], course.grades["007"]["status"]


@pytest.mark.parametrize(
    "marks",
    [
        "student,task,points,comment\n007,proof,2.5,Nearly.\n007,proof\n",
        "student;count;proof;total\n007;0;2,5;99\n",
        "Студент;Задание;Баллы\r\n7;Proof;2,5/3\r\n".encode("cp1251"),
    ],
)
def test_marks_from_a_spreadsheet_outlast_regrading(marks, course, table):
    course.grade("--marks", table(marks))
    assert (course.grades["007"]["count"], *proof_of(course)) == ("2", "2.5", "graded")
    course.file.write_text(ASSIGNMENT.replace("answer: reflects", "answer: projects"), "utf-8")
    assert "changed" not in course.grade().err
    assert course.grades["007"]["total"] == "10.5"


def test_a_changed_answer_waits_again(course, table):
    marks = table("student,proof\n007,1\n")
    course.grade("--marks", marks)
    course.hand_in("a.json", "007", {"proof": "Another."})
    assert "has changed the answer to proof" in course.grade("--marks", marks).err
    assert proof_of(course) == ("1", "pending")
    assert "earlier marks: 007/proof (1)" in course.grade("--marks", table("student,proof\n007,3\n")).err
    assert proof_of(course) == ("3", "graded")


@pytest.mark.parametrize(("most", "share"), [(1, "0.5"), (8, "4"), (0, "0")])
def test_a_mark_under_another_maximum_keeps_its_share_and_waits(most, share, course, table):
    course.grade("--marks", table("student,proof\n007,50%\n"))
    course.set_points("proof", most)
    assert "another maximum" in course.grade().err
    assert proof_of(course) == (share, "pending")
    course.set_points("proof", 3)
    course.grade()
    assert proof_of(course) == ("1.5", "graded")


@pytest.mark.parametrize(
    ("most", "given", "outcome"),
    [(2, "1", ("1", "graded")), (6, "100%", ("6", "graded")), (6, "3", ("6", "pending"))],
    ids=["a new mark", "the same share", "the old sheet again"],
)
def test_a_spreadsheet_after_the_maximum_has_changed(most, given, outcome, course, table):
    course.grade("--marks", table("student,proof\n007,3\n"))
    course.set_points("proof", most)
    course.grade("--marks", table(f"student,proof\n007,{given}\n"))
    assert proof_of(course) == outcome


@pytest.mark.parametrize(("points", "out_of"), [("2", ""), ("7", "3")])
def test_the_kept_file_takes_a_mark_for_the_new_maximum(points, out_of, course, table):
    course.grade("--marks", table("student,proof\n007,3\n"))
    course.set_points("proof", 8)
    kept = course.out / "marks.csv"
    edited = kept.read_text("utf-8").replace("proof,3,", f"proof,{points},").replace(",3,sep", f",{out_of},sep")
    kept.write_text(edited, "utf-8")
    course.grade()
    assert proof_of(course) == (points, "graded")


def test_the_kept_file_goes_through_russian_excel(course):
    course.grade("--lang", "ru")
    kept = course.out / "marks.csv"
    kept.write_text(kept.read_text("utf-8-sig").replace("007;proof;;", "7;proof;1,5;Да"), "cp1251", "replace")
    course.grade("--lang", "ru")
    assert proof_of(course) == ("1.5", "graded")
    assert "007;proof;1,5;Да;Because φ > 0." in kept.read_text("utf-8")


def test_a_zero_for_no_answer_is_no_mark_for_a_late_one(course):
    course.grade()
    assert "match no answer" not in course.grade("--marks", course.out / "grades.csv").err
    course.hand_in("a.json", "007", {"curve": "Late."})
    course.grade()
    assert course.grades["007"]["curve"] == "pending"


def test_marks_wait_for_a_submission_that_is_away(course, table):
    course.hand_in("b.json", "boris")
    course.grade("--marks", table("student,proof\n007,1\n"))
    away = (course.inbox / "a.json").rename(course.folder / "away")
    assert "007/proof" in course.grade("--fresh").err
    away.rename(course.inbox / "a.json")
    course.grade()
    assert proof_of(course) == ("1", "graded")


def test_two_windows_keep_each_others_marks(course):
    course.hand_in("b.json", "boris", {"proof": "His."})
    windows = [grade(load(course.file), [course.inbox], course.out) for _window in range(2)]
    for place, grades in enumerate(windows):
        task, script = grades.to_mark[place]
        grades.set_mark(script, task, place + 1, "")
        grades.save_marks()
    course.grade()
    assert [row["proof"] for row in course.grades.values()] == ["1", "2"]


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ("student,task,points\n007,proof,4\n007,curve,good\n", "line 2: “4” is not a mark from 0 to 3"),
        ("student,task,points\n007,proof,1\n007,proof,2\n", "line 3: 007 has another mark"),
        ("student,task,points\n007,proof,2,5\n", "line 2: there are more cells"),
        ("student,task,result\n007,proof,2\n", "task and points"),
        ("student,task,points,assignment\n007,proof,2,week1\n", "another assignment, “week1”"),
        ("student,task,points,my notes\n007,proof,2,Ask her.\n", "“my notes” would be lost"),
    ],
)
def test_doubtful_marks_are_refused_and_nothing_is_written(marks, cause, course):
    course.out.mkdir()
    (course.out / "marks.csv").write_text(marks)
    code, _out, err = course.cli("grade", course.file, course.inbox, "--out", course.out)
    assert code == 2
    assert cause in err
    assert [path.read_text() for path in course.out.iterdir()] == [marks]


def test_a_fraction_is_out_of_the_tasks_points():
    assert [read_points(text, 4) for text in ("2", "50%", "2 / 4", "", "pending")] == [2, 2, 2, None, None]
    with pytest.raises(InputError):
        read_points("1/2", 4)

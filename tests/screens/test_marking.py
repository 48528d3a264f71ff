from labworks.assignments.authoring.loading import load
from labworks.assignments.grading.class_grades import grade

from example import Course
from student import sitting


async def test_a_changed_answer_comes_up_again_and_marking_stops_at_the_last(tmp_path, cli, table):
    course = Course(tmp_path, cli)
    course.hand_in("a.json", "anna", {"proof": "Hers."})
    course.hand_in("b.json", "boris", {"proof": "His."})
    course.grade("--marks", table("student,proof\nanna,3\nboris,1\n"))
    course.hand_in("b.json", "boris", {"proof": "Better."})
    grades = grade(load(course.file), [course.inbox], course.out)
    async with sitting(opening=lambda app: app.open_marking(grades)) as student:
        assert all(part in student.text for part in ("proof · boris", "gap = ", "has changed", "marked 1 of 2"))
        await student.press("enter")
        assert all(part in student.text for part in ("proof · boris", "the last answer", "marked 2 of 2"))
    course.grade()
    assert [(row["proof"], row["status"]) for row in course.grades.values()] == [("3", "graded"), ("1", "graded")]


async def test_enter_confirms_a_marks_share_of_a_new_maximum(tmp_path, cli, table):
    course = Course(tmp_path, cli)
    course.hand_in("a.json", "anna", {"proof": "Hers."})
    course.hand_in("b.json", "boris", {"proof": "His."})
    course.grade("--marks", table("student,proof\nanna,3\nboris,1.5\n"))
    course.set_points("proof", 2)
    grades = grade(load(course.file), [course.inbox], course.out)
    async with sitting(opening=lambda app: app.open_marking(grades)) as student:
        assert "The mark was 3 out of 3." in student.text
        await student.press("enter")
    course.grade()
    assert [(row["proof"], row["status"]) for row in course.grades.values()] == [("2", "graded"), ("1", "pending")]

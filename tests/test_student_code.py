"""Programs that go wrong, and the sandbox. Its guards are tried on files and listeners that the tests make."""

import json
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import labworks
from labworks.assignments.sandbox import find_sandbox_problem, launch_confined
from labworks.engine.errors import HaltError
from labworks.engine.programs import comparison, process
from labworks.engine.programs.checking import examine
from labworks.engine.programs.declaration import Call, Function
from labworks.engine.programs.process import StudentProcess

from example import SOLUTION

HEAD = "import numpy as np\ndef update(u, gamma, kappa, x, sigma, beta):\n"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("    return u gamma", "Line 3, “return u gamma”: a syntax error"),
        ("    a = 1\n    return a / 0", "Line 4, “return a / 0”: ZeroDivisionError"),
        ("    return np.linalg.inv(x)", "Line 3, “return np.linalg.inv(x)”: LinAlgError"),
        ("    eval('1 +')", "Line 3, “eval('1 +')”: SyntaxError"),
        ("    return u[:1], gamma, kappa", "shape must be (2,), and is (1,)"),
        ("    return u, gamma", "must return u, gamma, kappa"),
        ("    pass", "must return u, gamma, kappa"),
        ("    return u, None, kappa", "is NoneType"),
        ("    return u, gamma + 1e-3j, kappa", "is complex"),
        ("    return u, gamma, 1.5", "whole numbers"),
        ("    return u / 0, gamma, kappa", "NaN or infinity"),
        ("    input()", "Line 3, “input()”: it waits for input"),
        ("    exit()", "Line 3, “exit()”: it calls exit()"),
        ("    import os; os._exit(3)", "ended without an answer"),
        ("    while True: print('again')", "Line 3, “while True: print('again')”: it prints too much"),
        ("    while True: x = x + 1", "Line 3, “while True: x = x + 1”: it does not finish"),
        ("    return np.ones(10**10)", "Line 3, “return np.ones(10**10)”: it asks for too much memory"),
        ("    return update(u, gamma, kappa, x, sigma, beta)", "RecursionError"),
        ("    import sklearn.svm", "Line 3, “import sklearn.svm”: only NumPy"),
        ("    import labworks", "only NumPy"),
        ("    pass\ndel update", "no function update(u, gamma"),
    ],
)
def test_each_fault_gets_its_message_and_exit_1(body, message, cli, table, monkeypatch):
    monkeypatch.setattr(process, "_SECONDS_TO_ANSWER", 60)  # on a busy machine too, the child must stop itself
    code, out, err = cli("check", "3.2", table(HEAD + body, "mine.py"))
    assert (code, "own rights" in err) == (1, bool(find_sandbox_problem()))
    assert message in out


def test_a_sleeper_is_stopped(cli, table, monkeypatch):
    monkeypatch.setattr(process, "_SECONDS_TO_ANSWER", 0.3)
    assert "does not finish" in cli("check", "3.2", table(HEAD + "    import time; time.sleep(99)", "mine.py")).out


def test_a_fault_in_loading_is_not_blamed_on_a_step(cli, table):
    assert cli("check", "3.2", table("def update(:", "mine.py")).out.startswith("Line 1")


def test_ordinary_python_is_allowed(cli, table):
    head = """from __future__ import annotations
import dataclasses, math, numpy.polynomial, numpy.random, numpy.testing
try: import matplotlib
except ImportError: pass
@dataclasses.dataclass
class Point: x: float
"""
    assert cli("check", "3.2", table(head + SOLUTION, "mine.py")).code == 0


def test_a_negligible_imaginary_part_is_dropped(cli, table):
    source = SOLUTION + "\nreal = update\ndef update(*given): return [part * (1 + 1e-15j) for part in real(*given)]"
    assert cli("check", "3.2", table(source, "mine.py")).code == 0


def test_slow_calls_add_up_to_a_limit():
    source = SOLUTION.replace("    phi = ", "    import time; time.sleep(0.1)\n    phi = ")
    student = StudentProcess(source, process.launch_unconfined, seconds_in_all=0.3)
    assert all("too slow" in str(failure.fault) for failure in examine("3.2", student))
    student.close()


def test_the_first_step_that_differs_is_shown(cli, table):
    path = table(
        SOLUTION.replace("    a = ", "    print('phi is', phi)\n    a = ").replace("kappa + 1", "kappa + 2"), "mine.py"
    )
    code, out, _err = cli("check", "3.2", path)
    assert code == 1
    assert all(part in out for part in ("phi is", "step 1", "kappa = 1", "yours is 3, expected 2", "off by one"))
    failure = json.loads(cli("check", "3.2", path, "--json").out)["failure"]
    assert (failure["step"], failure["got"]["kappa"], failure["expected"]["kappa"]) == (1, 3, 2)


@pytest.mark.parametrize(
    ("given", "remark"),
    [
        (lambda x: x.var(axis=0, ddof=1), "n/(n − 1), with n = 7"),
        (lambda x: -x.var(axis=0), "opposite sign"),
        (lambda x: x.var(axis=0) * 7, "wrong axis"),
    ],
)
def test_usual_slips_are_named(given, remark):
    x = np.random.default_rng(0).normal(size=(7, 2))
    function = Function("spread", ("x",), ("variance",), "", None)
    assert remark in str(comparison.slip_of(function, Call([x], [x.var(axis=0)]), [given(x)]))


@pytest.mark.parametrize(("right", "is_named"), [(6.0, False), ([0, 6.0], False), (6.137, True), ([6.0, 3.0], True)])
def test_a_factor_is_not_named_on_a_coincidence(right, is_named):
    function = Function("valley", ("counts",), ("place",), "", None)
    slip = comparison.slip_of(function, Call([np.ones(12)], [right]), [np.multiply(right, 11 / 12)])
    assert bool(slip) == is_named


def test_code_drives_a_run(cli, table):
    assert cli("run", "3.2", "--code", table(SOLUTION, "mine.py"), "--json").json["model"] == pytest.approx(
        {name: pytest.approx(np.asarray(value).tolist()) for name, value in labworks.run("3.2").model.items()}
    )
    doubled = table(SOLUTION.replace("1 / kappa", "2 / kappa"), "mine.py")
    assert cli("run", "3.2", "--code", doubled, "--steps", 1, "--json").json["model"]["gamma"] in (2, -2)
    code, _out, err = cli("run", "3.2", "--code", table(HEAD + "    print('hello'); 1 / 0", "mine.py"))
    assert code == 2
    assert all(part in err for part in ("hello", "step 1", "Line 3"))


def test_a_saved_run_holds_no_code(cli, table, tmp_path):
    cli("run", "3.2", "--code", table(SOLUTION, "mine.py"), "--save", tmp_path / "run.json")
    assert "def update" not in (tmp_path / "run.json").read_text()


@pytest.fixture(params=["sandbox", "no sandbox"])
def either_system(request, monkeypatch, tmp_path):
    if request.param == "sandbox":
        request.getfixturevalue("sandbox")
    else:
        monkeypatch.setenv("PATH", str(tmp_path))


@pytest.mark.usefixtures("either_system")
@pytest.mark.parametrize(
    ("prelude", "expected_message"),
    [
        ("import sys; sys.stdout.reconfigure(encoding='utf-8'); print('φ')", "φ\nThe program agrees"),
        ("import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8'); print('φ')", "φ\nThe program"),
        ("import os; os.path.dirname(__file__); open('log.txt', 'w').write('x')", "The program agrees"),
        ("import hashlib, random, statistics, numpy.fft", "The program agrees"),
        ("open('weights.txt').read()", "a file that a grader will not have"),
        ("import numpy; numpy.loadtxt('{directory}/weights.txt')", "a file that a grader will not have"),
        ("import helper", "only NumPy"),
        ("import os; os.fork()", "PermissionError"),
    ],
)
def test_check_gives_the_same_verdict_with_and_without_a_sandbox(
    prelude, expected_message, cli, table, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    table("1", "weights.txt")
    table("", "helper.py")
    program = table(f"{prelude.format(directory=tmp_path.as_posix())}\n{SOLUTION}", "mine.py")
    assert expected_message in cli("check", "3.2", program).out


@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize("command", [["check", "3.2"], ["run", "3.2", "--code"]])
def test_a_program_given_on_the_command_line_runs_in_the_sandbox(command, cli, table, tmp_path):
    source = f"import os\nprint('visible:', os.path.exists({str(tmp_path / 'mine.py')!r}))\n{SOLUTION}"
    code, out, err = cli(*command, table(source, "mine.py"))
    assert (code, "visible: False" in out + err) == (0, True)


@pytest.mark.usefixtures("sandbox")
def test_the_sandbox_starts_under_a_symbolically_linked_python(tmp_path):
    (prefix := tmp_path / "python").symlink_to(sys.base_prefix)
    script = (
        f"import site, sys; site.addsitedir({str(Path(np.__file__).parents[1])!r}); print(sys.base_prefix);"
        "from labworks.assignments.sandbox import find_sandbox_problem; print(find_sandbox_problem())"
    )
    executable = prefix / Path(sys.executable).resolve().relative_to(prefix.resolve())
    output = subprocess.run([executable, "-c", script], capture_output=True, text=True, cwd=tmp_path)
    assert output.stdout.split() == [str(prefix), "None"], output.stderr


@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize(
    ("stderr", "marker", "expected_advice"),
    [
        ("bwrap: Unknown option --size", None, "0.8 or later"),
        ("bwrap: setting up uid map: Permission denied", "_APPARMOR_SETTING", "AppArmor"),
        ("bwrap: No permissions to create new namespace", "_CONTAINER_MARKERS", "seccomp=unconfined"),
        ("bwrap: No permissions to create new namespace", None, "Allow unprivileged user namespaces"),
        ("Fatal Python error: Failed to import encodings module", None, "encodings module”."),
    ],
)
def test_a_sandbox_that_does_not_start_gives_the_real_reason(stderr, marker, expected_advice, table, monkeypatch):
    stub = table(f"#!{shutil.which('sh')}\necho '{stderr}' >&2\nexit 1\n", "bwrap")
    stub.chmod(0o755)
    monkeypatch.setenv("PATH", str(stub.parent))
    setting = table("1" if marker == "_APPARMOR_SETTING" else "0", "setting")
    monkeypatch.setattr("labworks.assignments.sandbox._APPARMOR_SETTING", setting)
    monkeypatch.setattr("labworks.assignments.sandbox._CONTAINER_MARKERS", [setting] * (marker == "_CONTAINER_MARKERS"))
    problem = str(find_sandbox_problem())
    assert stderr in problem
    assert expected_advice in problem


def confined(body):
    """What a function with this body returns in the sandbox, or the fault's message."""
    student = StudentProcess(f"import os, socket, sys\ndef probe():\n    {body}", launch_confined)
    try:
        return student.ask(Function("probe", (), ("result",), "", None), Call((), (0.0,)))[0].item()
    except HaltError as error:
        return str(error)
    finally:
        student.close()


@pytest.mark.usefixtures("sandbox")
class TestSandbox:
    def test_numpy_and_the_scratch_folder_work(self):
        assert confined(
            "import numpy; open('note', 'w').write('7'); return numpy.linalg.det([[int(open('note').read())]])"
        ) == pytest.approx(7)
        assert confined("return os.path.exists('note')") == 0

    def test_the_instructors_files_are_out_of_sight(self, table, monkeypatch):
        monkeypatch.setenv("INSTRUCTORS_TOKEN", "1")
        for path in (table("answers"), Path(labworks.__file__), Path(pytest.__file__), Path.cwd() / "pyproject.toml"):
            assert confined(f"return os.path.exists({str(path)!r})") == 0
        assert confined("return 'INSTRUCTORS_TOKEN' in os.environ") == 0
        assert "ModuleNotFoundError" in confined("del sys.meta_path[0]; import labworks")

    def test_nothing_is_written_outside(self, tmp_path):
        for path in (
            tmp_path / "out.txt",
            "/out.txt",
            "/packages/numpy/out.txt",
            "/bytecode/out.txt",
            Path(sys.base_prefix, "lib", "out.txt"),
        ):
            assert "Error" in confined(f"open({str(path)!r}, 'w'); return 1")
        assert not (tmp_path / "out.txt").exists()
        assert "No space" in confined("open('big', 'wb').write(bytes(50_000_000))")

    def test_there_is_no_network(self):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            assert "Error" in confined(f"socket.create_connection({listener.getsockname()}, 1); return 1")
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                listener.accept()

    def test_memory_and_processes_are_limited(self):
        assert "too much memory" in confined("return len(bytearray(2 << 30))")
        assert "PermissionError" in confined("return os.fork()")
        assert "ValueError" in confined("import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))")

    def test_a_forged_reply_earns_nothing(self):
        assert "must return result" in confined("[os.write(4, b'{\"ok\": true}\\n')]; return 1")

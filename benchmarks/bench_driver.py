"""Single steps, a long run's memory, and a large table."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from river import cluster, linear_model
from sklearn.cluster import MiniBatchKMeans
from sklearn.linear_model import Perceptron

import labworks

from timing import Comparison, best_time, command_line, race, race_threaded

STEPS = 500
LONG_RUN = """
import time, labworks
run = labworks.run("5.4", n=1_000_000)
start = time.perf_counter()
assert run.seek(654_321).back().steps == 654_320
print(time.perf_counter() - start)
"""
# A child's peak memory starts from its parent's, so the run is launched by a process that holds next to nothing.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-c", sys.argv[1]], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10))
"""


def stepping(lab, **settings):
    run = labworks.start(lab, n=STEPS, **settings)

    def work():
        state = run.frame.state
        for t in range(STEPS):
            state = run.lab.step(state, t)[0]

    return work, run.sample.x, run.sample.y


def measure():
    work, x, y = stepping("3.2")
    peer = Perceptron().partial_fit(x[:1], y[:1], classes=[0, 1])
    times = race(work, lambda: [peer.partial_fit(x[row, None], y[row, None]) for row in range(STEPS)])
    yield Comparison("one step of 3.2", "`Perceptron.partial_fit`", *np.divide(times, STEPS), 50)
    rows, online = [dict(enumerate(row)) for row in x.tolist()], linear_model.Perceptron()
    times = race(work, lambda: list(map(online.learn_one, rows, y.astype(bool).tolist(), strict=True)))
    yield Comparison("the same", "river", *np.divide(times, STEPS))

    work, x, y = stepping("5.4")
    peer = MiniBatchKMeans(3, n_init=1).partial_fit(x[:3])
    times = race_threaded(work, lambda: [peer.partial_fit(x[row, None]) for row in range(STEPS)])
    yield Comparison("one step of 5.4", "`MiniBatchKMeans.partial_fit`", *np.divide(times, STEPS), 50)
    rows, online = [dict(enumerate(row)) for row in x.tolist()], cluster.KMeans(3)
    yield Comparison("the same", "river", *np.divide(race(work, lambda: list(map(online.learn_one, rows))), STEPS))

    seconds, megabytes = map(float, subprocess.check_output([sys.executable, "-c", LAUNCHER, LONG_RUN]).split())
    yield f"a million steps of 5.4 peak at {megabytes:.0f} MB (target 200), and rewind in {seconds * 1e3:.0f} ms"

    with tempfile.TemporaryDirectory() as folder, command_line() as command:
        x, y = labworks.sample("4.1", n=100_000, dimension=20)
        path = Path(folder, "large.csv")
        lines = (";".join([*map(str, row), f"класс {name}"]) for row, name in zip(x.tolist(), y, strict=True))
        path.write_text("\n".join(lines).replace(".", ","), "cp1251")
        seconds = best_time(lambda: command("run", "4.1", "--data", path))
        yield f"`run 4.1` reads, fits and plots 100,000 × 20 from Russian Excel in {seconds:.1f} s"

"""Run the benchmarks: `uv run --group bench python benchmarks/run.py [NAME...]`.

Each `bench_NAME.py` has a generator `measure`, which checks that both sides give the same result before it times them.
"""

import sys
from importlib import import_module
from pathlib import Path

from timing import report

if __name__ == "__main__":
    names = sys.argv[1:] or [
        path.stem.removeprefix("bench_") for path in sorted(Path(__file__).parent.glob("bench_*.py"))
    ]
    print("| work | peer | ours | theirs | ratio | target |\n|---|---|--:|--:|--:|---|")
    for name in names:
        report(import_module(f"bench_{name}").measure())

import re

from rich.segment import Segment

from labworks.engine import results
from labworks.engine.scene import View
from labworks.tui.canvas.drawing import aspect_of, draw
from labworks.tui.canvas.look import Look


def look_at(run):
    """Say and draw all that the screen would, and give the words."""
    for name in run.lab.pictures:
        for width, height in ((80, 16), (35, 9)):
            if scene := run.scene(name, View(aspect_of(width, height))):
                lines = draw(scene, width, height, Look()).lines
                assert len(lines) <= height
                assert all(Segment.get_line_length(line) <= width for line in lines)
    probe = run.probe(run.sample.x[0]) if run.sample.n else []
    pairs = [pair for section in results.sections(run) for pair in section]
    words = [*run.explanation(), run.verdict or "", *run.notes, *probe, *(part for pair in pairs for part in pair)]
    text = "\n".join(map(str, words))
    assert not re.search(r"\bnan\b|np\.|array\(|[{}]", text)
    return text

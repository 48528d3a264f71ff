"""Handing one lab's rows to another: as they are, or in the new features that the lab has made."""

import numpy as np

from labworks.engine.catalogue import CHAPTERS, Entry
from labworks.engine.declaration import Needs
from labworks.engine.errors import InputError
from labworks.engine.parameters import Role
from labworks.engine.recipe import Recipe
from labworks.engine.run import Run
from labworks.engine.samples.sample import Sample
from labworks.engine.tables.dataset import Dataset
from labworks.engine.text import translator

_ = translator(__name__)


def reduced_sample(run: Run) -> Sample | None:
    """The rows in the lab's new features, if it makes any."""
    with np.errstate(all="ignore"):
        x = run.lab.embedding(run.frame.state)
    if x is None or not x.shape[1]:
        return None
    rows = run.sample.whole()
    if run.lab.needs is Needs.CLASSES:
        rows = rows.changed(unseen_rows=run.sample.held_out.ids if run.sample.held_out else np.arange(0))
    return rows.changed(x=x[rows.ids], features=tuple(f"y{index + 1}" for index in range(x.shape[1])))


def takers(run: Run) -> list[Entry]:
    """The other labs that work on such rows, those of this lab's chapter first."""
    if not run.sample.n or run.recipe.lab_type.needs is Needs.TARGET:
        return []
    entry, wanted = run.recipe.entry, (Needs.ROWS, Needs.CLASSES) if len(run.classes) > 1 else (Needs.ROWS,)
    chapters = sorted(CHAPTERS, key=lambda chapter: entry not in chapter.entries)
    others = (other for chapter in chapters for other in chapter.entries if other is not entry)
    return [other for other in others if other.load().needs in wanted]


def hand_over(run: Run, taker: Entry) -> Recipe:
    """The recipe of another lab on this run's rows. It has the same exam rows, and looks for as many groups."""
    if taker not in takers(run):
        raise InputError(_("Lab {lab} cannot work on these rows.", lab=taker.id))
    sample, lab_type = reduced_sample(run) or run.rows.whole(), taker.load()
    label = (run.recipe.data.label if run.recipe.data else "class") if len(sample.classes) > 1 else ""
    y, classes = (sample.y, sample.classes) if label else (None, ())
    unseen = None if sample.unseen_rows is None else np.flatnonzero(np.isin(sample.ids, sample.unseen_rows))
    data = Dataset(sample.x, sample.features, y, classes, label, lab_type.needs is Needs.CLASSES, unseen_rows=unseen)
    groups = len(np.unique(run.labels[run.labels >= 0])) if run.labels is not None and run.frame.status else 0
    groups = groups or getattr(run.lab.params, "classes", 0) or len(sample.classes)
    spec = lab_type.Params.specs().get("classes")
    settings = {"classes": groups} if spec and spec.about.role is Role.METHOD and groups else {}
    holdout = getattr(run.lab.params, "holdout", 0) if run.sample.held_out else 0
    holdout = holdout or (0 if unseen is None else round(len(unseen) / sample.n, 3))
    if "holdout" in lab_type.Params.specs() and holdout:
        settings["holdout"] = holdout
    if run.sample.law and "scale" in lab_type.Params.specs():
        settings["scale"] = lab_type.Params.model_fields["scale"].default  # a model sample's features share one unit
    return Recipe(taker.id, seed=run.recipe.seed, settings=settings, data=data)

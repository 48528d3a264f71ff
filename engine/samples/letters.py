"""Capital letters written on a retina by an unsteady hand."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.random import RandomState

from labworks.engine.algorithms import retina
from labworks.engine.arrays import Array

SIDE = 22
"""The largest retina whose figures still fit the columns of a table."""

_SHAPES = {
    "АA": "00-48-80 23-63",
    "Б": "78-08-00-60-81-83-65-05",
    "ВB": "54-76-77-58-08-00-60-81-83-54-04",
    "Г": "00-08-88",
    "Д": "00-01-81-80 11-38-78-71",
    "ЕE": "88-08-00-80 04-64",
    "Ж": "40-48 08-34-00 88-54-80 34-54",
    "З": "07-28-68-87-85-64-83-81-60-20-01 34-64",
    "И": "08-00-88-80",
    "КK": "00-08 88-24-80 04-24",
    "Л": "00-48-80",
    "МM": "00-08-43-88-80",
    "НH": "00-08 80-88 04-84",
    "ОO": "30-11-03-05-17-38-58-77-85-83-71-50-30",
    "П": "00-08-88-80",
    "РP": "00-08-68-87-85-63-03",
    "СC": "87-68-38-17-05-03-11-30-60-81",
    "ТT": "08-88 48-40",
    "У": "08-43 88-30-10",
    "Ф": "40-48 22-04-05-27-67-85-84-62-22",
    "ХX": "00-88 08-80",
    "Ц": "08-01-81-80 78-71",
    "Ч": "08-05-23-83 88-80",
    "Ш": "08-00-80-88 40-48",
    "Э": "07-28-58-77-85-83-71-50-20-01 34-84",
    "Я": "80-88-28-07-05-23-83 43-00",
    "D": "00-08-58-77-85-83-71-50-00",
    "F": "88-08-00 04-64",
    "G": "87-68-38-17-05-03-11-30-60-81-84-54",
    "I": "28-68 48-40 20-60",
    "J": "38-88 78-72-50-20-02",
    "L": "08-00-80",
    "N": "00-08-80-88",
    "Q": "30-11-03-05-17-38-58-77-85-83-71-50-30 53-80",
    "R": "00-08-68-87-85-63-03 43-80",
    "S": "87-68-28-07-05-24-64-83-81-60-20-01",
    "U": "08-02-20-60-82-88",
    "V": "08-40-88",
    "W": "08-20-45-60-88",
    "Y": "08-44-88 44-40",
    "Z": "08-88-00-80",
}
"""Strokes through points xy of a 9 × 9 grid. Cyrillic and Latin letters that look alike share theirs."""

ALPHABET = {letter: strokes for letters, strokes in _SHAPES.items() for letter in letters}

_PROPORTIONS = np.array([0.8, 1.0])


@cache
def _outline(letter: str) -> Array:
    """Close-set places along a letter's strokes, within ±½."""
    lines = (
        [np.array([int(x), int(y)]) for x, y in map(tuple, stroke.split("-"))] for stroke in ALPHABET[letter].split()
    )
    return np.vstack([retina.stroke(*ends, 0.5) for line in lines for ends in pairwise(line)]) / 8 - 0.5


@dataclass(frozen=True, eq=False)
class Handwriting:
    """Each distortion is uniform between minus and plus its limit."""

    classes: tuple[str, ...]
    height: float
    """The usual one, in receptors."""
    shift: float
    """In receptors along each axis, but never off the retina."""
    slant: float
    size: float
    """The share by which the width and the height vary."""
    noise: float
    """The share of the receptors that are struck by a speck."""

    def draw(self, random: RandomState, count: int) -> tuple[Array, Array]:
        y = (random.random_sample(count) * len(self.classes)).astype(int)
        hand = random.uniform(-1, 1, (count, 1, 5))
        specks = (random.random_sample((count, round(self.noise * SIDE**2))) * SIDE**2).astype(int)
        figures = np.zeros((count, SIDE**2), bool)
        for index, letter in enumerate(self.classes):
            rows = np.flatnonzero(y == index)
            places = _outline(letter) * self.height * _PROPORTIONS * (1 + self.size * hand[rows, :, :2])
            places[..., 0] += self.slant * hand[rows, :, 2] * places[..., 1]
            room = np.maximum(SIDE / 2 - 1 - np.abs(places).max(axis=1, keepdims=True), 0)
            places += SIDE / 2 + np.minimum(self.shift, room) * hand[rows, :, 3:]
            figures[rows[:, None], retina.inked(places, SIDE)] = True
        figures[np.arange(count)[:, None], specks] ^= True
        return figures.astype(float), y

"""Orthonormal functions, and the products of them that serve several features."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from labworks.engine.arrays import Array

_HERMITE_REACH = 40.0
"""Beyond it ψ₀ underflows, and the first few hundred functions are below 1e-100."""


def hermite(x: Array, terms: int) -> Array:
    """ψ₀, ψ₁, … at x (..., k), as (..., terms, k). They are orthonormal on the whole line.

        ψ₀ = π^−¼ exp(−x²/2),    ψⱼ₊₁ = √(2/(j + 1)) x ψⱼ − √(j/(j + 1)) ψⱼ₋₁

    Unlike the polynomials and factorials of the usual formula, these values never exceed 1.
    """
    x = x.clip(-_HERMITE_REACH, _HERMITE_REACH)
    values = [np.zeros_like(x), np.pi**-0.25 * np.exp(-0.5 * x * x)]
    for j in range(terms - 1):
        values.append((2 / (j + 1)) ** 0.5 * x * values[-1] - (j / (j + 1)) ** 0.5 * values[-2])
    return np.stack(values[1:], axis=-2)


def all_products(factors: Array) -> Array:
    """Products (..., termsᴺ, n) of one function (..., N, terms, n) for each feature. The last index runs fastest."""
    products, *others = np.moveaxis(factors, -3, 0)
    for factor in others:
        shape = (*factor.shape[:-2], products.shape[-2] * factor.shape[-2], factor.shape[-1])
        products = (products[..., :, None, :] * factor[..., None, :, :]).reshape(shape)
    return products


def legendre(z: Array, degree: int) -> Array:
    """1/√2, √(3/2) z, √(5/8)(3z² − 1), … at z (..., k), as (..., degree + 1, k). They are orthonormal on [−1, 1]."""
    values = [np.ones_like(z), z]
    for j in range(1, degree):
        values.append(((2 * j + 1) * z * values[-1] - j * values[-2]) / (j + 1))
    return np.stack(values[: degree + 1], axis=-2) * np.sqrt(np.arange(degree + 1) + 0.5)[:, None]


@cache
def degrees(dimension: int, most: int) -> Array:
    """Each feature's degree (K, N) in every product of total degree up to `most`, the lowest first."""
    choices = (chosen for total in range(most + 1) for chosen in combinations_with_replacement(range(dimension), total))
    return np.array([np.bincount(np.array(chosen, int), minlength=dimension) for chosen in choices])


def legendre_products(z: Array, degree: int) -> Array:
    """The products that `degrees` lists at rows (..., n, N), as (..., K, n)."""
    factors, powers = np.moveaxis(legendre(z.mT, degree), -3, 0), degrees(z.shape[-1], degree).T
    products = factors[0].take(powers[0], axis=-2)
    for factor, power in zip(factors[1:], powers[1:], strict=True):
        products *= factor.take(power, axis=-2)
    return products

"""METHOD and TRANSFORMATION, turned into a recipe."""

from __future__ import annotations

import importlib
import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from purenb.dataset import DataError
from purenb.discretizers import Above, ClassMeans, Discretizer, EqualWidth, Quantiles
from purenb.evaluation import Recipe
from purenb.kernel import Kernel
from purenb.likelihoods import Discrete, Gaussian, Likelihood
from purenb.mdl import MDL
from purenb.model import NaiveBayes
from purenb.weights import Weighted


def recipe_from(args: Namespace) -> Recipe:
    """Return the recipe for a method, a transformation, --smoothing and --weighted."""
    counting = Discrete(args.smoothing)
    plain = NaiveBayes(
        likelihood(args.method, counting), discretizer(args.transformation), counting
    )
    return Weighted(plain, args.seed) if args.weighted else plain


def integer(word: str) -> int | None:
    return int(word) if re.fullmatch(r"\s*[-+]?\d{1,100}\s*", word) else None


def likelihood(word: str, counting: Discrete) -> Likelihood[Any]:
    named: dict[str, Likelihood[Any]] = {
        "gaussian": Gaussian(),
        "discrete": counting,
        "kernel": Kernel(),
    }
    if (number := integer(word)) is not None:
        return named["discrete" if number else "gaussian"]
    return named.get(word.lower()) or users_own(
        word, "fit", "METHOD is 0 or gaussian, 1 or discrete, kernel, or module:Class"
    )


def discretizer(word: str) -> Discretizer | None:
    if (number := integer(word)) is not None:
        return None if number <= 0 else ClassMeans() if number == 1 else Quantiles(number)
    named = {"none": None, "class-means": ClassMeans(), "mdl": MDL(), "above:mean": Above("mean")}
    if word.lower() in named:
        return named[word.lower()]
    kind, _, setting = word.lower().partition(":")
    if kind == "width" and (number := integer(setting)) is not None:
        return EqualWidth(number)
    if kind == "above" and re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", setting):
        return Above(float(setting))
    usage = (
        "TRANSFORMATION is 0 or none, 1 or class-means, a number of quantiles, width:N, above:X, "
        "above:mean, mdl, or module:Class"
    )
    if kind in ("width", "above"):
        raise DataError(f"{usage}; not {word!r}")
    own: Discretizer = users_own(word, "cuts", usage)
    return own


def users_own(word: str, method: str, usage: str) -> Any:
    """Import module:Class, and return an instance that has the method."""
    module, _, name = word.partition(":")
    module = module.removesuffix(".py")
    if not all(part.isidentifier() for part in [*module.split("."), name]):
        raise DataError(f"{usage}; not {word!r}")
    # `python -m` looks in the current folder, and the installed command should do the same.
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    with blaming(word):
        instance = getattr(importlib.import_module(module), name)()
    if not callable(getattr(instance, method, None)):
        raise DataError(f"{word} has no {method} method; see docs/extending.md")
    return instance


def own_words(*words: str) -> str:
    """Name those of the words that are module:Class."""
    return " or ".join(word for word in words if re.match(r"(?i)(?!width:|above:).+:", word))


@contextmanager
def blaming(own: str) -> Iterator[None]:
    """If a user's own code is running, report a failure in one line that gives its place."""
    try:
        yield
    except Exception as error:
        if not own or isinstance(error, (DataError, BrokenPipeError)):
            raise
        import traceback

        ours = (os.path.dirname(os.path.dirname(__file__)), os.path.dirname(os.__file__), "<")
        frames = traceback.extract_tb(error.__traceback__)
        places = [
            f" at {f.filename}, line {f.lineno}" for f in frames if not f.filename.startswith(ours)
        ]
        raise DataError(
            f"{own} failed{places[-1] if places else ''}: {type(error).__name__}: {error}"
        ) from None

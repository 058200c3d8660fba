"""Checks that each assumption matters, and above all the hypotheses of a theorem."""

from dataclasses import replace
from functools import cache

from booktools.checks.conditions import holds, samples
from booktools.checks.expressions import same
from booktools.checks.inferences import explained, listed
from booktools.page.reading import Assumption, Inference
from booktools.tex.tokens import chains, tokenize
from booktools.tex.truth import value_of


def assumption_fault(assumption: Assumption, inferences: list[Inference]) -> str:
    """An assumption must matter to some claim, or else describe every sample."""
    scope, before, condition, is_hypothesis = assumption
    formulas = [leaf for leaf in condition.leaves() if leaf.kind in ("formula", "value")]
    if not (formulas or is_hypothesis):
        return ""
    try:
        if not samples(scope, (*before, condition)):
            return f"no sample of `{scope.name}` has {listed((*before, condition))}"
    except Exception as error:
        return f"cannot assume {condition}: {explained(error, scope)}"
    describes = not is_needed(Inference(scope, before, condition))
    is_equation = any(chains(tokenize(leaf.text))[0].relations[:1] == ["="] for leaf in formulas)
    if describes and (is_equation or not is_hypothesis):
        return ""
    own = [id(leaf) for leaf in condition.leaves()]
    for inference in inferences:
        kept = tuple(c for c in inference.conditions if id(next(c.leaves())) not in own)
        if len(kept) == len(inference.conditions) or is_refuted(inference):
            continue
        opposite = [(*kept, *condition.parts)] * (condition.kind == "not")
        if any(is_needed(replace(inference, conditions=c)) for c in (kept, *opposite)):
            return ""
    if is_hypothesis:
        return (
            f"the theorem holds on every sample without {condition}. Draw one in `{scope.name}` on "
            "which it fails without it, or say in the theorem that it is there for convenience"
        )
    return (
        f"{condition} reads as an assumption, but nothing that is checked depends on it, and it is "
        f"not true of every sample. Declare the `words` of what follows from it in `{scope.name}`"
    )


def is_refuted(inference: Inference) -> bool:
    return bool(inference.claim.claim and inference.claim.claim.mark == "refute")


@cache
def is_needed(inference: Inference) -> bool:
    """Whether the claim fails on some sample, for want of a further condition."""
    claim = inference.claim
    try:
        drawn = samples(inference.scope, inference.conditions)
        if claim.kind in ("mention", "asked"):
            first, *rest = (value_of(claim.text, symbols) for symbols in drawn)
            return claim.kind == "asked" and not all(same(first, other) for other in rest)
        return not all(holds(claim, symbols) for symbols in drawn)
    except Exception:
        return claim.kind != "mention"

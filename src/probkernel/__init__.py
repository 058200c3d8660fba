"""Exact probability, kernels and kernel machines."""

from probkernel.kernels import (
    RBF,
    Bilinear,
    Constant,
    Kernel,
    Linear,
    Min,
    Polynomial,
    Verdict,
    as_kernel,
    check_kernel,
    check_psd,
)
from probkernel.models import KernelLAD, KernelRidge, KernelRidgeCV, KernelSVM, NystromRidge
from probkernel.probability import (
    Distribution,
    Joint,
    Screening,
    posterior,
    show,
    total_probability,
)

__all__ = [
    "RBF",
    "Bilinear",
    "Constant",
    "Distribution",
    "Joint",
    "Kernel",
    "KernelLAD",
    "KernelRidge",
    "KernelRidgeCV",
    "KernelSVM",
    "Linear",
    "Min",
    "NystromRidge",
    "Polynomial",
    "Screening",
    "Verdict",
    "as_kernel",
    "check_kernel",
    "check_psd",
    "posterior",
    "show",
    "total_probability",
]

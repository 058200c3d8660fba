"""Kernels, their algebra and feature maps, and the search for counterexamples."""

from probkernel.kernels.algebra import Constant, Kernel
from probkernel.kernels.counterexamples import check_kernel
from probkernel.kernels.function import Function, as_kernel
from probkernel.kernels.psd import Verdict, check_psd
from probkernel.kernels.rbf import RBF
from probkernel.kernels.standard import Bilinear, Linear, Min, Polynomial

__all__ = [
    "RBF",
    "Bilinear",
    "Constant",
    "Function",
    "Kernel",
    "Linear",
    "Min",
    "Polynomial",
    "Verdict",
    "as_kernel",
    "check_kernel",
    "check_psd",
]

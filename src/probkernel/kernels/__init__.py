"""Kernels, their algebra and feature maps, and the search for counterexamples."""

from probkernel.kernels.algebra import Constant, Function, Power, Product, Scaled, Sum, as_kernel
from probkernel.kernels.kernel import Kernel
from probkernel.kernels.rbf import RBF
from probkernel.kernels.standard import Bilinear, Linear, Min, Polynomial
from probkernel.kernels.validity import Verdict, check_kernel, check_psd

__all__ = [
    "RBF",
    "Bilinear",
    "Constant",
    "Function",
    "Kernel",
    "Linear",
    "Min",
    "Polynomial",
    "Power",
    "Product",
    "Scaled",
    "Sum",
    "Verdict",
    "as_kernel",
    "check_kernel",
    "check_psd",
]

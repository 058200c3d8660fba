"""Kernel machines: ridge regression, least absolute deviations and the SVM."""

from probkernel.models.lad import KernelLAD
from probkernel.models.nystrom import NystromRidge
from probkernel.models.ridge import KernelRidge
from probkernel.models.ridge_cv import KernelRidgeCV
from probkernel.models.svm import KernelSVM

__all__ = ["KernelLAD", "KernelRidge", "KernelRidgeCV", "KernelSVM", "NystromRidge"]

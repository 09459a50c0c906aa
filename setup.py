"""Builds the kernel. The rest of the packaging is in pyproject.toml."""

from glob import glob

from pybind11.setup_helpers import Pybind11Extension
from setuptools import setup

kernel = Pybind11Extension(
    # A top-level name, so that a source folder which shadows the package cannot hide the kernel.
    "_nonosolve_kernel",
    ["nonosolve/logic/kernel/module.cpp"],
    depends=sorted(glob("nonosolve/logic/kernel/*.h")),
    cxx_std=17,
    # Without fused multiply-adds, every instruction set computes the same beliefs.
    extra_compile_args=["-O3", "-ffp-contract=off"],
    # Without a compiler the install goes on, and the Python twin takes over.
    optional=True,
)

setup(ext_modules=[kernel])

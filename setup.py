"""Builds the kernel. The rest of the packaging is in pyproject.toml.

NONOSOLVE_REQUIRE_KERNEL=1 makes a failed build an error. NONOSOLVE_TARGET names a Zig target to
build for, and NONOSOLVE_WINDOWS_PYTHON a Windows Python's folder, when building for it elsewhere.
"""

import os
import subprocess
import sys
from glob import glob

from pybind11.setup_helpers import Pybind11Extension
from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError

# Without fused multiply-adds, every instruction set computes the same beliefs.
FLAGS = ["-O3", "-ffp-contract=off"]
# MSVC lacks the vector extensions that the kernel is written in.
TARGET = os.environ.get("NONOSOLVE_TARGET", "x86_64-windows-gnu" if os.name == "nt" else "")
WINDOWS_PYTHON = os.environ.get("NONOSOLVE_WINDOWS_PYTHON", sys.base_prefix)
VERSION = f"{sys.version_info.major}{sys.version_info.minor}"


class BuildWithZig(build_ext):
    def get_ext_filename(self, fullname: str) -> str:
        if "windows" in TARGET:
            return f"{fullname}.cp{VERSION}-win_amd64.pyd"
        return super().get_ext_filename(fullname)

    def build_extension(self, ext: Pybind11Extension) -> None:
        headers, libraries = self.include_dirs, []
        if "windows" in TARGET:
            headers = [os.path.join(WINDOWS_PYTHON, "include")]
            libraries = [os.path.join(WINDOWS_PYTHON, "libs", f"python{VERSION}.lib")]
        # Zig leaves an import library beside its output, which must stay out of the wheel.
        os.makedirs(self.build_temp, exist_ok=True)
        built = os.path.join(self.build_temp, self.get_ext_filename(ext.name))
        command = [sys.executable, "-m", "ziglang", "c++", "-target", TARGET, "-std=c++17", *FLAGS]
        command += ["-shared", "-s", "-w", "-fvisibility=hidden", *ext.sources, *libraries]
        command += [f"-I{folder}" for folder in (*ext.include_dirs, *headers)]
        if subprocess.run([*command, "-o", built], check=False).returncode:
            raise CompileError("Zig could not build the kernel")
        self.mkpath(os.path.dirname(self.get_ext_fullpath(ext.name)))
        self.copy_file(built, self.get_ext_fullpath(ext.name))


kernel = Pybind11Extension(
    # A top-level name, so that a source folder which shadows the package cannot hide the kernel.
    "_nonosolve_kernel",
    ["nonosolve/logic/kernel/module.cpp"],
    depends=sorted(glob("nonosolve/logic/kernel/*.h")),
    cxx_std=17,
    extra_compile_args=[*FLAGS],  # a copy, since pybind11 adds flags for MSVC to it
    # Without a compiler a user's install goes on, and the Python twin takes over.
    optional=not os.environ.get("NONOSOLVE_REQUIRE_KERNEL"),
)

setup(ext_modules=[kernel], cmdclass={"build_ext": BuildWithZig} if TARGET else {})

"""Compiles each module that has a .pxd file beside it. Without a C compiler they stay Python."""

import json
import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SHORT_LOOPS = "warroom.bots.greedy", "warroom.evaluate.threats", "warroom.search.routes"
"""Modules whose loops are too short to repay vectors."""


class Optimised(build_ext):
    def build_extension(self, ext):
        if self.compiler.compiler_type != "msvc":
            # Fused multiply-adds would round differently from the interpreter.
            ext.extra_compile_args = ["-O3", "-g0", "-ffp-contract=off"]
            if ext.name in SHORT_LOOPS:
                ext.extra_compile_args.append("-fno-tree-vectorize")
        super().build_extension(ext)

    def finalize_options(self):
        super().finalize_options()
        self.parallel = os.cpu_count()


def extensions():
    sources = [path.with_suffix(".py") for path in sorted(Path("src").rglob("*.pxd"))]
    sources.remove(Path("src/warroom/evaluate/curves.py"))  # its .pxd file is inlined whole
    modules = [Extension(".".join(p.with_suffix("").parts[1:]), [p.as_posix()]) for p in sources]
    # Cython's support code is compiled once, not into every module.
    Path("build/cython").mkdir(parents=True, exist_ok=True)
    modules.append(Extension("warroom._cython", ["build/cython/_cython.c"]))
    modules = cythonize(
        modules,
        shared_utility_qualified_name="warroom._cython",
        build_dir="build/cython",
        include_path=["src"],
        annotate=bool(os.environ.get("WARROOM_ANNOTATE")),
        compiler_directives=json.loads(Path("src/warroom/cython.json").read_bytes()),
    )
    for module in modules:
        module.optional = True
    return modules


setup(
    ext_modules=extensions(),
    cmdclass={"build_ext": Optimised},
)

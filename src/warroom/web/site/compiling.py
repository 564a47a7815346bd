"""Compiling Warroom's hot modules to WebAssembly, with Cython and Zig's C compiler.

Pyodide's own build tool needs Emscripten, which pip cannot install.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from warroom.errors import InputError
from warroom.pace import Progress
from warroom.web.site import downloads

_PACKAGE = Path(__file__).parents[2]
_SHARED = "warroom._cython"
"""Cython's support code, which is compiled once and not into every module."""
_TOOLS = {"Cython": "cython", "ziglang": "ziglang", "rattler": "py-rattler"}
_COMPILE = (
    *("-target", "wasm32-emscripten", "-O2", "-g0", "-fPIC", "-fvisibility=hidden", "-w"),
    "-mcpu=mvp+mutable_globals+sign_ext+bulk_memory+nontrapping_fptoint",
    *("-DNDEBUG", "-D__wasi__", "-fwrapv", "-ffp-contract=off"),
)
_LINK = ("-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "--strip-all")
_FOUR_BYTES = r"(SIZEOF_(LONG|VOID_P|SIZE_T|UINTPTR_T|PTHREAD_T)|ALIGNOF_(LONG|SIZE_T))"
_LACKING = r"HAVE_(GCC_ASM_FOR_\w+|GCC_UINT128_T|___UINT128_T)|PY_HAVE_PERF_TRAMPOLINE"


def can_compile() -> bool:
    """Whether the extra `site` is installed."""
    return all(map(find_spec, _TOOLS))


def _run(*arguments: str | Path, folder: Path) -> None:
    ran = subprocess.run(
        [sys.executable, "-m", *map(str, arguments)],
        cwd=folder,
        env=os.environ | {"ZIG_GLOBAL_CACHE_DIR": str(folder), "ZIG_LOCAL_CACHE_DIR": str(folder)},
        capture_output=True,
        text=True,
        check=False,
    )
    if ran.returncode:
        said = (ran.stderr.strip().splitlines() or [f"status {ran.returncode}"])[-1]
        raise InputError(f"Compiling for the browser failed in {arguments[0]}: {said}")


def _includes(scratch: Path) -> list[str]:
    """Python's headers, changed from those of a 64-bit Linux, and the C library's from Zig."""
    import ziglang

    headers = downloads.python_headers(scratch)
    config = (headers / "pyconfig.h").read_text("utf-8")
    config = re.sub(rf"(?m)^#define {_FOUR_BYTES} 8$", r"#define \1 4", config)
    config = re.sub(rf"(?m)^#define ({_LACKING}) 1$", "", config)
    (headers / "pyconfig.h").write_text(config, "utf-8")
    libc = Path(ziglang.__file__).parent / "lib" / "libc" / "include"
    return [f"-I{headers}", *(f"-isystem{libc / c}" for c in ("wasm-wasi-musl", "generic-musl"))]


def _translate(scratch: Path, names: list[str]) -> None:
    """Several modules to a process, as Cython takes longer to start than to translate one."""
    directives = json.loads((_PACKAGE / "cython.json").read_bytes())
    cython = ["cython", "-X", ",".join(f"{key}={value}" for key, value in directives.items())]
    if _SHARED in names:
        _run(*cython, f"--generate-shared={_file(_SHARED, 'c')}", folder=scratch)
    if sources := [_file(name, "py") for name in names if name != _SHARED]:
        _run(*cython, f"--shared={_SHARED}", *sources, folder=scratch)


def _compile(scratch: Path, includes: list[str], name: str, target: Path) -> None:
    code, part, module = (_file(name, ending) for ending in ("c", "o", "so"))
    _run("ziglang", "cc", *_COMPILE, *includes, "-c", code, "-o", part, folder=scratch)
    start = f"--export=PyInit_{name.rpartition('.')[2]}"
    _run("ziglang", "wasm-ld", *_LINK, start, part, "-o", module, folder=scratch)
    (scratch / module).replace(target)


def _file(name: str, ending: str) -> str:
    return f"{name.replace('.', '/')}.{ending}"


def _cached_as() -> dict[str, Path]:
    """Each module's file in the cache, which is named for all that goes into it."""
    unused = _PACKAGE / "rl", _PACKAGE / "bots" / "protocol"
    declarations = [p for p in sorted(_PACKAGE.rglob("*.pxd")) if p.parent not in unused]
    recipe = _COMPILE, _LINK, _FOUR_BYTES, _LACKING, *map(version, _TOOLS.values())
    common = hashlib.sha256(repr((downloads.PYTHON, recipe)).encode())
    for path in (_PACKAGE / "cython.json", *declarations):
        common.update(path.read_bytes())
    sources = {_SHARED: b""}
    for path in declarations:
        name = ".".join(path.relative_to(_PACKAGE.parent).with_suffix("").parts)
        sources[name] = path.with_suffix(".py").read_bytes()
    del sources["warroom.evaluate.curves"]  # its .pxd file is inlined whole
    folder = downloads.cache_folder()
    return {
        name: folder / f"{name}-{hashlib.sha256(common.digest() + source).hexdigest()[:16]}.so"
        for name, source in sources.items()
    }


def compiled_modules(progress: Progress) -> dict[str, bytes]:
    """By their paths, as `warroom/odds/_band.so`."""
    cached = _cached_as()
    missing = {name: path for name, path in cached.items() if not path.is_file()}
    if missing:
        _build(missing, progress)
    return {_file(name, "so"): path.read_bytes() for name, path in cached.items()}


def _build(targets: dict[str, Path], progress: Progress) -> None:
    names, cores = list(targets), os.cpu_count() or 1
    with (
        tempfile.TemporaryDirectory(dir=downloads.cache_folder()) as folder,
        ThreadPoolExecutor(cores) as pool,
    ):
        scratch = Path(folder)
        includes = _includes(scratch)
        progress(0, len(names))
        built = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__", "static")
        shutil.copytree(_PACKAGE, scratch / "warroom", ignore=built, copy_function=shutil.copyfile)
        list(pool.map(partial(_translate, scratch), [names[n::cores] for n in range(cores)]))
        compiling = pool.map(partial(_compile, scratch, includes), names, targets.values())
        for done, _ in enumerate(compiling, 1):
            progress(done, len(names))

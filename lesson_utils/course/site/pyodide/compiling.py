"""Compiles an archive's Python files. Only the browser's own Python can write its bytecode."""

import marshal
import sys
import warnings
from importlib.util import MAGIC_NUMBER, cache_from_source
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

#: The header of a .pyc that is never checked against its source (PEP 552).
_UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def compile_archive(source: str, target: str, keep_sources: bool) -> None:
    """Copy a zip file, with bytecode beside its sources or in their place."""
    warnings.simplefilter("ignore")
    sys.pycache_prefix = None
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            files = {name: old.read(name)}
            if name.endswith(".py"):
                code = compile(files[name], name, "exec", dont_inherit=True)
                bytecode = _UNCHECKED + marshal.dumps(code)
                if keep_sources:
                    files[cache_from_source(name)] = bytecode
                else:
                    files = {f"{name}c": bytecode}
            for path, content in files.items():
                new.writestr(ZipInfo(path), content, ZIP_DEFLATED)

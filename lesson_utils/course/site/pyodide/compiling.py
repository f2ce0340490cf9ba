"""Compiles an archive's Python files. Only the browser's own Python can write its bytecode."""

import ast
import marshal
import sys
import warnings
from importlib.util import MAGIC_NUMBER, cache_from_source
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

#: The header of a .pyc that is never checked against its source (PEP 552).
_UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def compile_archive(source: str, target: str, keep: str) -> None:
    """Copy a zip file as bytecode, keeping its "sources", "docstrings" or "nothing"."""
    warnings.simplefilter("ignore")
    sys.pycache_prefix = None
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            files = {name: old.read(name)}
            if name.endswith(".py"):
                # Pyodide reads its own docstrings as it starts.
                is_bare = keep == "nothing" and not name.startswith(("pyodide/", "_pyodide/"))
                text = _without_docstrings(files[name]) if is_bare else files[name]
                code = compile(text, name, "exec", dont_inherit=True)
                bytecode = _UNCHECKED + marshal.dumps(code)
                if keep == "sources":
                    files[cache_from_source(name)] = bytecode
                else:
                    files = {f"{name}c": bytecode}
            for path, content in files.items():
                new.writestr(ZipInfo(path), content, ZIP_DEFLATED)


def _without_docstrings(source: bytes) -> ast.Module:
    """The module with its docstrings empty. Python's -OO would drop its assertions as well."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        match node:
            case ast.Module(body) | ast.ClassDef(body=body) | ast.FunctionDef(body=body):
                match body:
                    case [ast.Expr(ast.Constant(str()) as docstring), *_]:
                        docstring.value = ""
    return tree

"""What a module imports, read from its source. This module also runs in Pyodide."""

import ast
from collections.abc import Iterator
from encodings import aliases, normalize_encoding
from importlib.util import find_spec, resolve_name
from typing import NamedTuple

# Stands for a module whose name is worked out as the program runs.
COMPUTED = "?"

_DEMONSTRATIONS = {"main", "_main", "test", "_test", "_test_generator"}
_NEVER_TRUE = {"TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'", "False"}
_CATCHES_IMPORTS = {"ImportError", "ModuleNotFoundError"}


class Import(NamedTuple):
    module: str
    line: int
    member: str = ""
    """In `from module import member`. It may be a module itself."""
    lazy: bool = False
    """Inside a function."""
    optional: bool = False
    """The program goes on without it."""

    def candidates(self) -> list[str]:
        """Every module that this may load."""
        parts = [*self.module.split("."), *filter(None, [self.member])]
        return [".".join(parts[:count]) for count in range(1, len(parts) + 1)]


def find_imports(tree: ast.AST, package: str, *, in_stdlib: bool = False) -> list[Import]:
    """`package` anchors relative imports. The standard library's commands and self-tests are passed over."""

    def visit(node: ast.AST, lazy: bool, optional: bool) -> Iterator[Import]:
        for module, member in _imported_by(node, package):
            yield Import(module, getattr(node, "lineno", 0), member, lazy, optional)
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.If) and _is_never_true(node.test):
            children = [*node.orelse]
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            if in_stdlib and getattr(node, "name", "") in _DEMONSTRATIONS:
                return
            lazy = True
        guarded = node.body if isinstance(node, ast.Try) and _catches_imports(node) else []
        for child in children:
            yield from visit(child, lazy, optional or child in guarded)

    return list(visit(tree, False, False))


def find_implied(tree: ast.AST) -> list[Import]:
    """What C code imports on first use: the module behind `strptime`, and any codec that a string may name."""
    found = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute | ast.alias) and "strptime" in vars(node).values():
            found.append(Import("_strptime", node.lineno))
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and 3 <= len(node.value) <= 20:
            name = normalize_encoding(node.value.lower())
            if name.isidentifier() and find_spec(codec := f"encodings.{aliases.aliases.get(name, name)}"):
                found.append(Import(codec, node.lineno, optional=True))
    return found


def _imported_by(node: ast.AST, package: str) -> list[tuple[str, str]]:
    match node:
        case ast.Import(names):
            return [(alias.name, "") for alias in names]
        case ast.ImportFrom(module, names, level):
            name = _absolute("." * level + (module or ""), package)
            return [(name, "" if alias.name == "*" else alias.name) for alias in names]
        case ast.Call(ast.Name(called) | ast.Attribute(_, called), [first, *_]) if called in {
            "import_module",
            "__import__",
        }:
            literal = first.value if isinstance(first, ast.Constant) else None
            return [(_absolute(literal, package) if isinstance(literal, str) else COMPUTED, "")]
    return []


def _absolute(name: str, package: str) -> str:
    try:
        return resolve_name(name, package)
    except ImportError:
        return name


def _is_never_true(test: ast.expr) -> bool:
    return isinstance(test, ast.Name | ast.Attribute | ast.Compare | ast.Constant) and ast.unparse(test) in _NEVER_TRUE


def _catches_imports(attempt: ast.Try) -> bool:
    caught = (node for handler in attempt.handlers if handler.type for node in ast.walk(handler.type))
    return any(isinstance(node, ast.Name) and node.id in _CATCHES_IMPORTS for node in caught)

"""Public Python names and their arguments, in lines such as `tables.state:Timeout(seat, move)`.

`names.py list` prints those of the installed site. `names.py check FILE` prints what has become of
each in FILE that no longer works. Both import every module, so they need a process of their own.
"""

import ast
import enum
import inspect
import os
import pkgutil
import re
import sys
from importlib import import_module
from inspect import Parameter, Signature
from pathlib import Path

PACKAGES = ("accounts", "batak_site", "tables")
_LINE = re.compile(r"(async |tuple )?([\w.:]+)(\(.*\))?(?: = (.*))?")
_BY_POSITION = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
_BY_NAME = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
_ANY_NUMBER = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def lines_of(module):
    """What the module defines. What it only imports belongs to another."""
    yield module.__name__
    body = ast.parse(Path(module.__file__).read_bytes()).body
    yield from _members(module, body, f"{module.__name__}:")


def _members(owner, body, prefix):
    for name, node in dict(_definitions(body)).items():
        # Django takes a form's fields and a model's Meta out of the class.
        if name.startswith("_") or name == "logger" or not hasattr(owner, name):
            continue
        value, path = getattr(owner, name), prefix + name
        if isinstance(node, ast.ClassDef):
            own_arguments = "__init__" in dict(_definitions(node.body))
            if hasattr(value, "_fields"):
                yield f"tuple {path}{_arguments(value)}"
            elif own_arguments or hasattr(value, "__dataclass_fields__"):
                yield path + _arguments(value)
            else:
                yield path
            yield from _members(value, node.body, f"{path}.")
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and callable(value):
            yield "async " * inspect.iscoroutinefunction(value) + path + _arguments(value)
        elif isinstance(value, enum.StrEnum):  # Rows and messages hold these values.
            yield f"{path} = {value.value!r}"
        elif name not in getattr(owner, "_fields", ()):
            yield path


def _definitions(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for part in ast.walk(node):
                if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                    yield part.id, node


def _arguments(function):
    bare = [
        each.replace(annotation=each.empty, default=each.empty if _is_needed(each) else ...)
        for each in inspect.signature(function).parameters.values()
    ]
    return str(Signature(bare)).replace("=Ellipsis", "=...")


def _is_needed(parameter):
    return parameter.default is parameter.empty


def broken(lines):
    for line in lines:
        if fault := _fault(*_LINE.fullmatch(line).groups()):
            yield f"{line}: {fault}"


def _fault(kind, path, arguments, constant):
    try:
        value = pkgutil.resolve_name(path if ":" in path else f"{path}:")
    except (ImportError, AttributeError):
        return "it is gone"
    if constant and repr(getattr(value, "value", None)) != constant:
        return "its value has changed"
    if not arguments:
        return None
    if not callable(value):
        return "it cannot be called"
    if (kind == "async ") != inspect.iscoroutinefunction(value):
        return "it has changed between plain and async"
    if kind == "tuple " and not hasattr(value, "_fields"):
        return "it is not a named tuple"
    released = inspect.signature(eval(f"lambda {arguments[1:-1]}: None"))
    if not _takes_every_call(inspect.signature(value), released.parameters.values()):
        return f"it takes {_arguments(value)}"
    return None


def _takes_every_call(signature, released):
    today = list(signature.parameters.values())
    if not {each.kind for each in released if each.kind in _ANY_NUMBER} <= {p.kind for p in today}:
        return False
    # A call by position must reach the same arguments, not merely be accepted.
    for was, now in zip(released, today, strict=False):
        if was.kind is was.POSITIONAL_OR_KEYWORD and was.name != now.name:
            return False
    try:
        for given in (released, list(filter(_is_needed, released))):
            for by_position in (_BY_POSITION, [Parameter.POSITIONAL_ONLY]):
                signature.bind(
                    *(None for each in given if each.kind in by_position),
                    **{p.name: None for p in given if p.kind in {*_BY_NAME} - {*by_position}},
                )
    except TypeError:
        return False
    return True


def _modules():
    for package in map(import_module, PACKAGES):
        root = Path(package.__file__).parent
        for file in sorted(root.rglob("*.py")):
            parts = file.relative_to(root.parent).with_suffix("").parts
            if "migrations" not in parts and parts != ("batak_site", "__main__"):  # It would run.
                yield import_module(".".join(parts).removesuffix(".__init__"))


if __name__ == "__main__":
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "batak_site.settings"
    django.setup()
    match sys.argv[1:]:
        case ["list"]:
            found = [line for module in _modules() for line in lines_of(module)]
        case ["check", file]:
            found = broken(Path(file).read_text(encoding="utf-8").splitlines())
        case _:
            sys.exit(__doc__)
    sys.stdout.writelines(f"{line}\n" for line in found)

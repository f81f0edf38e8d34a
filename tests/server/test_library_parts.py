"""An upgrade of daphne, Twisted, autobahn or Channels fails here if it touches what we rely on."""

import ast
import dis
import inspect
import pkgutil
import textwrap
from functools import reduce
from hashlib import sha256
from importlib import import_module
from pathlib import Path

import pytest

from batak_site.assets.paths import PACKAGE_DIR
from tests.server.library_parts import FIELD, PARTS, VALUE

LIBRARIES = ("autobahn", "channels", "daphne", "twisted")
_NOT_BEHAVIOUR = ("annotation", "returns", "type_comment", "kind")
_MISSING = object()


def tree_of(code):
    return ast.parse(textwrap.dedent(inspect.getsource(code)))


def outline(node):
    """Without docstrings or annotations. `ast.dump` differs between versions of Python."""
    if isinstance(node, list):
        return [outline(each) for each in node if not _is_docstring(each)]
    if not isinstance(node, ast.AST):
        return node
    if isinstance(node, ast.JoinedStr):  # Some versions pad an f-string with empty pieces.
        node = ast.JoinedStr([each for each in node.values if getattr(each, "value", None) != ""])
    fields = [
        (name, outline(value))
        for name, value in sorted(ast.iter_fields(node))
        if name not in _NOT_BEHAVIOUR and value not in (None, [])
    ]
    return [type(node).__name__, *fields]


def _is_docstring(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def digest(tree):
    return sha256(ascii(outline(tree)).encode()).hexdigest()[:8]


def fields_of(cls):
    members = [member for base in cls.__mro__ for member in vars(base).values()]
    return {
        step.argval
        for method in filter(inspect.isfunction, members)
        for step in dis.get_instructions(inspect.unwrap(method))
        if step.opname == "STORE_ATTR"
    }


def change_in(owner, name, assumed):
    if assumed == FIELD:
        return None if name in fields_of(owner) else "is no longer set"
    part = reduce(lambda each, step: getattr(each, step, _MISSING), name.split("."), owner)
    if part is _MISSING:
        return "is gone"
    if assumed == VALUE:
        return None
    listed, _, read = assumed[1:].partition(")")
    wanted, taken = listed.replace(",", " ").split(), list(inspect.signature(part).parameters)
    if not ({*wanted[:-1]} <= {*taken} if "..." in wanted else wanted == taken):
        return f"takes ({', '.join(taken)}), not ({listed})"
    if read and read.strip() != (found := digest(tree_of(part))):
        code = inspect.unwrap(part).__code__
        return f"has other source, with digest {found}, at {code.co_filename}:{code.co_firstlineno}"
    return None


@pytest.mark.parametrize("file", PARTS)
def test_each_part_is_as_it_was_when_we_read_it(file):
    changes = [
        f"{owner} {name} {change}."
        for owner, parts in PARTS[file].items()
        for name, assumed in parts.items()
        if (change := change_in(pkgutil.resolve_name(owner), name, assumed))
    ]
    advice = f"Read each again beside {file}, mend that, and only then update library_parts.py."
    assert not changes, "\n".join([*changes, advice])


@pytest.mark.parametrize("file", PARTS)
def test_the_list_has_all_that_our_subclasses_override_or_inherit(file):
    assert (PACKAGE_DIR.parent / file).exists()
    module = import_module(".".join(Path(file).with_suffix("").parts))
    listed = {name for parts in PARTS[file].values() for name in parts}
    for _, ours in inspect.getmembers(module, inspect.isclass):
        base = next((each for each in ours.__mro__ if each.__module__.startswith(LIBRARIES)), None)
        if base and ours.__module__ == module.__name__:
            used = {name for name, value in vars(ours).items() if inspect.isfunction(value)} | {
                node.attr
                for node in ast.walk(tree_of(ours))
                if isinstance(node, ast.Attribute)
                and ast.unparse(node.value) in ("self", "super()")
            }
            assert used & {*dir(base), *fields_of(base)} <= listed, ours


@pytest.mark.parametrize("name", ["server", "http_protocol", "ws_protocol"])
def test_daphne_asks_the_time_module_for_nothing_that_our_stand_in_lacks(name):
    tree = tree_of(import_module(f"daphne.{name}"))
    asked = {ast.unparse(node) for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    assert {each for each in asked if each.startswith("time.")} == {"time.time"}


SAMPLE = """
class Channel:
    limit = 1

    def receive(self, data):
        self._unread = f"{data!r:>{self.limit}}", 0
"""
ASSUMED = {"limit": VALUE, "_unread": FIELD, "receive": "(self, data) c0571bb8"}


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        ("limit =", "most =", ["is gone"]),
        ("def receive", "def take", ["is gone"]),
        ("data):", "data, size=0):", ["takes (self, data, size)"]),
        ("_unread", "_waiting", ["is no longer set", "has other source"]),
        (", 0", ", None", ["has other source"]),
        ("data):", 'data: bytes) -> None:\n        """Words."""  # More words.', []),
    ],
)
def test_a_change_is_noticed_unless_it_is_only_in_words(tmp_path, before, after, said):
    source, library = tmp_path / "library.py", {}
    source.write_text(SAMPLE.replace(before, after))
    exec(compile(source.read_text(), source, "exec"), library)
    changes = filter(None, (change_in(library["Channel"], *each) for each in ASSUMED.items()))
    for change, start in zip(changes, said, strict=True):
        assert change.startswith(start)

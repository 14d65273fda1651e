"""Calls a solution in LeetCode's form. ../mod.rs describes the arguments and the replies."""

# Running a learner's code, and reporting whatever it raises, is this file's job.
# ruff: noqa: S102, BLE001

import builtins
import importlib
import os
import struct
import sys
from collections.abc import Iterator
from types import CodeType
from typing import Any, NamedTuple

# Later ones win. The modules themselves come last, so `bisect` is the module.
STARRED = "typing string random operator math collections heapq bisect itertools functools copy"
IF_MENTIONED = "re sys json datetime statistics fractions decimal array time"
# For each kind of number, the code that `struct` has for each size.
FORMATS = {
    "i": {1: "b", 2: "h", 4: "i", 8: "q"},
    "u": {1: "B", 2: "H", 4: "I", 8: "Q"},
    "f": {4: "f", 8: "d"},
    "b": {1: "?"},
}


class ListNode:
    def __init__(self, val: int = 0, next: Any = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: int = 0, left: Any = None, right: Any = None) -> None:
        self.val, self.left, self.right = val, left, right


class Shape(NamedTuple):
    kind: str
    size: int
    parts: list["Shape"]

    def code(self) -> str:
        return FORMATS[self.kind][self.size]


class Method(NamedTuple):
    name: str
    params: list[Shape]
    returns: bool
    changed: int
    answer: Shape


class Misfit(Exception):
    """What was returned is not of the wanted type."""


class Cyclic(Exception):
    pass


INT, LENGTH, FLAG = Shape("i", 4, []), Shape("u", 4, []), Shape("u", 1, [])
TEXT, SLOT = Shape("s", 0, []), Shape("O", 1, [INT])


def parse_shape(words: Iterator[str]) -> Shape:
    word = next(words)
    kind, size = word[0], int(word[1:])
    count = size if kind == "T" else int(kind in "LAO")
    return Shape(kind, size, [parse_shape(words) for _ in range(count)])


def parse_method(words: Iterator[str]) -> Method:
    name, params = next(words), parse_shape(words).parts
    return Method(name, params, next(words) == "true", int(next(words)), parse_shape(words))


class Input:
    def __init__(self, data: bytes, scope: dict[str, Any]) -> None:
        self.data, self.at, self.scope = data, 0, scope

    def unpack(self, layout: str) -> tuple[Any, ...]:
        values = struct.unpack_from("<" + layout, self.data, self.at)
        self.at += struct.calcsize("<" + layout)
        return values

    def many(self, shape: Shape, count: int) -> list[Any]:
        if shape.kind in FORMATS:
            return list(self.unpack(f"{count}{shape.code()}"))
        return [self.read(shape) for _ in range(count)]

    def read(self, shape: Shape) -> Any:
        kind = shape.kind
        if kind in FORMATS:
            return self.unpack(shape.code())[0]
        if kind == "T":
            return tuple(self.read(part) for part in shape.parts)
        if kind == "O":
            return self.read(shape.parts[0]) if self.read(FLAG) else None
        number = shape.size if kind == "A" else self.read(LENGTH)
        if kind == "c":
            return chr(number)
        if kind == "s":
            return self.unpack(f"{number}s")[0].decode()
        if kind == "N":
            return self.linked(self.many(INT, number))
        if kind == "R":
            return self.tree(self.many(SLOT, number))
        return self.many(shape.parts[0], number)

    def linked(self, values: list[int]) -> Any:
        head = None
        for value in reversed(values):
            node = self.scope["ListNode"](value)
            node.next, head = head, node
        return head

    def tree(self, slots: list[Any]) -> Any:
        nodes = [None if value is None else self.scope["TreeNode"](value) for value in slots]
        children = iter(nodes[1:])
        for node in nodes:
            if node is not None:
                node.left, node.right = next(children, None), next(children, None)
        return nodes[0] if nodes else None


def list_values(node: Any) -> list[Any]:
    values, seen = [], set()
    while node is not None:
        if id(node) in seen:
            raise Cyclic
        seen.add(id(node))
        values.append(node.val)
        node = node.next
    return values


def tree_slots(root: Any) -> list[Any]:
    slots: list[Any] = []
    seen: set[int] = set()
    level, depth = [root], 0
    while nodes := [node for node in level if node is not None]:
        # A node may be in two places, but a path longer than the count of nodes must be a cycle.
        seen.update(map(id, nodes))
        depth += 1
        if depth > len(seen):
            raise Cyclic
        slots += [None if node is None else node.val for node in level]
        level = [child for node in nodes for child in (node.left, node.right)]
    while slots and slots[-1] is None:
        slots.pop()
    return slots


def write(out: bytearray, shape: Shape, value: Any) -> None:
    kind = shape.kind
    if kind == "O":
        out.append(value is not None)
        if value is not None:
            write(out, shape.parts[0], value)
    elif kind in "iufb":
        if kind != "f" and isinstance(value, float) and value.is_integer():
            value = int(value)
        try:
            if kind == "b" and value not in (0, 1):
                raise Misfit(value)
            out += struct.pack("<" + shape.code(), value)
        except (struct.error, OverflowError):
            raise Misfit(value) from None
    elif kind == "c" and isinstance(value, str) and len(value) == 1:
        write(out, LENGTH, ord(value))
    elif kind == "s" and isinstance(value, str):
        data = value.encode(errors="replace")
        out += struct.pack("<I", len(data)) + data
    elif kind == "N" and (value is None or hasattr(value, "next")):
        write(out, Shape("L", 1, [INT]), list_values(value))
    elif kind == "R" and (value is None or hasattr(value, "left")):
        write(out, Shape("L", 1, [SLOT]), tree_slots(value))
    elif kind in "LAT" and hasattr(value, "__iter__"):
        items = list(value)
        if kind == "L":
            write(out, LENGTH, len(items))
        elif len(items) != shape.size:
            raise Misfit(value)
        for index, item in enumerate(items):
            write(out, shape.parts[index if kind == "T" else 0], item)
    else:
        raise Misfit(value)


def call(target: Any, method: Method, source: Input, out: bytearray) -> Any:
    arguments = [source.read(param) for param in method.params]
    result = target(*arguments)
    if method.changed >= 0:
        changed = arguments[method.changed]
        write(out, method.answer, (result, changed) if method.returns else changed)
    elif method.returns:
        write(out, method.answer, result)
    return result


def answer(kind: str, owner: str, methods: list[Method], source: Input, out: bytearray) -> None:
    scope, first = source.scope, methods[0]
    if kind == "function":
        target = scope[first.name] if owner == "-" else getattr(scope[owner](), first.name)
        call(target, first, source, out)
        return
    out += bytes(4)
    instance = None
    for done in range(source.read(LENGTH)):
        index = source.read(FLAG)
        method, entry = methods[index], bytearray([index])
        if index == 0:
            instance = call(scope[owner], method, source, entry)
        else:
            call(getattr(instance, method.name), method, source, entry)
        out += entry
        out[:4] = struct.pack("<I", done + 1)


def ambient_names(text: str) -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": "solution", "ListNode": ListNode, "TreeNode": TreeNode}
    for module in STARRED.split():
        exec(f"from {module} import *", names)
    modules = STARRED.split() + [name for name in IF_MENTIONED.split() if name + "." in text]
    names.update((name, importlib.import_module(name)) for name in modules)
    # `pow` and `abs` must stay the built-in ones.
    return {
        key: value for key, value in names.items() if key[0] == "_" or not hasattr(builtins, key)
    }


def texts(*all_texts: str) -> bytearray:
    out = bytearray()
    for text in all_texts:
        write(out, TEXT, text[:2000])
    return out


def failure(error: Exception, code: CodeType, answers: bytearray) -> tuple[bytes, bytearray]:
    if isinstance(error, Cyclic):
        return b"C", bytearray()
    if isinstance(error, Misfit):
        return b"M", texts(repr(error.args[0]))
    line, trace = 0, error.__traceback__
    while trace:
        line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == code.co_filename else line
        trace = trace.tb_next
    message = f"{type(error).__name__}: {error}".removesuffix(": ")
    return (b"P", texts(message, "", str(line), "") + answers) if line else (b"U", texts(message))


def serve() -> None:
    file, kind, owner, count, *rest = sys.argv[1:]
    words = iter(rest)
    methods = [parse_method(words) for _ in range(int(count))]
    with open(file, encoding="utf-8") as solution:
        text = solution.read()
    code, ambient = compile(text, file, "exec"), ambient_names(text)
    inputs, replies = os.fdopen(3, "rb"), os.fdopen(4, "wb")
    tag = b"A"
    while tag == b"A" and (length := inputs.read(4)):
        # The file runs afresh for each input, so that no global or cache is left from the last.
        module = sys.modules["solution"] = type(sys)("solution")
        vars(module).update(ambient)
        source, out = Input(inputs.read(struct.unpack("<I", length)[0]), vars(module)), bytearray()
        try:
            exec(code, source.scope)
            answer(kind, owner, methods, source, out)
        except (MemoryError, RecursionError):
            raise
        except Exception as error:
            tag, out = failure(error, code, out if kind == "class" else bytearray())
        sys.stdout.flush()
        replies.write(tag + struct.pack("<I", len(out)) + out)
        replies.flush()


serve()

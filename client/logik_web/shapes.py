"""The fields of all that a server sends, in the notation by which `game/validation.js` reads a message."""

from msgspec import Struct, inspect

from logik_protocol.messages import events, notices, replies
from logik_protocol.messages.state import State

Shapes = dict[str, list[tuple[object, ...]]]
"""By kind, each field's name, its shape, and its default if it may be missing."""

_PUSHES: tuple[type[Struct], ...] = State, *events.EVENTS, *notices.NOTICES
_PRIMITIVES = {
    inspect.StrType: "string",
    inspect.BoolType: "boolean",
    inspect.IntType: "integer",
    inspect.FloatType: "number",
}

PUSH_KINDS = {kind.__struct_config__.tag: kind.__name__ for kind in _PUSHES}


def shapes() -> Shapes:
    found: Shapes = {}
    answers = [each for each in vars(replies).values() if isinstance(each, type) and issubclass(each, replies.Ok)]
    for kind in inspect.multi_type_info([*_PUSHES, replies.Error, *answers]):
        _shape(kind, found)
    return found


def _shape(kind: inspect.Type, found: Shapes) -> str:
    """`T?` may be null, `T[]` is a list, `T{}` is a map, and `a|b` is one of those words. A struct joins `found`."""
    match kind:
        case inspect.StructType(cls=struct, tag=tag, fields=fields):
            tagged = [("type", tag)] if tag else []
            found[struct.__name__] = [*tagged, *(_field(each, found) for each in fields)]
            return struct.__name__
        case inspect.UnionType(types=(inner, inspect.NoneType())):
            return f"{_shape(inner, found)}?"
        case inspect.UnionType(types=(inspect.StrType(), inspect.IntType(), inspect.FloatType())):
            return "scalar"
        case inspect.CollectionType(item_type=inner):
            return f"{_shape(inner, found)}[]"
        case inspect.DictType(value_type=inner):
            return f"{_shape(inner, found)}{{}}"
        case inspect.LiteralType(values=words):
            return "|".join(map(str, words))
    return _PRIMITIVES[type(kind)]


def _field(field: inspect.Field, found: Shapes) -> tuple[object, ...]:
    required = field.name, _shape(field.type, found)
    return required if field.required else (*required, field.default)

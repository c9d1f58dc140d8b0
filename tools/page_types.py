"""Writes the page's protocol as TypeScript declarations, against which its script is checked.

python -m tools.page_types
"""

from pathlib import Path

from msgspec import Struct, inspect

from bot.page import protocol

DECLARATIONS = Path(__file__).parents[1] / "adapters" / "web" / "protocol.d.ts"

_HEADER = "// Made from bot/page/protocol.py by `python -m tools.page_types`."
_PLAIN = {
    inspect.StrType: "string",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
}


def declarations() -> str:
    classes = [each for each in vars(protocol).values() if isinstance(each, type)]
    structs = [each for each in classes if issubclass(each, Struct) and each.__struct_fields__]
    blocks = [_HEADER, *(_interface(struct) for struct in inspect.multi_type_info(structs))]
    blocks.append(f"type Line = {_spelled(inspect.type_info(protocol.Line))};")
    blocks.append(f"type FromPage = {_spelled(inspect.type_info(protocol.FromPage))};")
    frames = [f"{each.__name__}Data" for each in protocol.Frame.__subclasses__()]
    blocks.append(f"type Frame = {' | '.join(frames)};")
    return "\n\n".join(blocks) + "\n"


def _interface(struct: inspect.StructType) -> str:
    fields = [f'type: "{struct.tag}"'] if struct.tag else []
    fields += [f"{f.name}{'' if f.required else '?'}: {_spelled(f.type)}" for f in struct.fields]
    return "\n".join([f"interface {_spelled(struct)} {{", *(f"  {f};" for f in fields), "}"])


def _spelled(kind: inspect.Type) -> str:
    match kind:
        case inspect.StructType():
            return f"{kind.cls.__name__}Data"  # the suffix keeps them apart from a browser's names
        case inspect.ListType():
            return f"Array<{_spelled(kind.item_type)}>"
        case inspect.DictType():
            return f"Record<string, {_spelled(kind.value_type)}>"
        case inspect.TupleType():
            return f"[{', '.join(map(_spelled, kind.item_types))}]"
        case inspect.NamedTupleType():
            return f"[{', '.join(_spelled(field.type) for field in kind.fields)}]"
        case inspect.UnionType():
            return " | ".join(map(_spelled, kind.types))
        case inspect.LiteralType():
            return " | ".join(f'"{value}"' for value in kind.values)
    return _PLAIN[type(kind)]


if __name__ == "__main__":
    DECLARATIONS.write_text(declarations())

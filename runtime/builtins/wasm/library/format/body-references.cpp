// References, and the instructions that name globals, tables, memories and segments.
#include "runtime/builtins/wasm/library/format/body-reader.h"

namespace jsnap::wasm {

using enum ValueType::Kind;

ValueType BodyReader::popReference() {
  const ValueType type = popAny();
  if (type != Bottom && !type.isReference()) failType("a reference", type);
  return {Ref, type == Bottom ? kAnyHeap : type.heapType()};
}

void BodyReader::readReference(Form form) {
  switch (form) {
    case Form::RefNull: return push({NullableRef, heapType()});
    case Form::RefIsNull: popReference(); return push(I32);
    case Form::RefAsNonNull: return push(popReference());
    default:
      instruction_.index = index(module_.functions.size(), "function");
      require(isConstant_ || module_.functions[instruction_.index].isReferenced, "undeclared function reference");
      return push({Ref, module_.typeIdOf(instruction_.index)});
  }
}

/// Deals with the operands whose types depend on what is named. The opcode's row has those that lie below them.
void BodyReader::readStore(Form form) {
  const auto table = [&](uint32_t& operand) {
    return module_.tables[operand = index(module_.tables.size(), "table")].type;
  };
  const auto memory = [&](uint32_t& operand) { operand = index(module_.memories.size(), "memory"); };
  const auto elementSegment = [&] {
    return module_.elementSegments[instruction_.source = index(module_.elementSegments.size(), "element segment")].type;
  };
  const auto dataSegment = [&] {
    require(module_.dataCount != ModuleFacts::kAbsent, "data count section required");
    instruction_.source = index(module_.dataCount, "data segment");
  };
  const auto copy = [&](ValueType to, ValueType from) {
    if (!from.isSubtypeOf(to)) failType(to.name(), from);
  };
  switch (form) {
    case Form::GlobalGet:
    case Form::GlobalSet: {
      const GlobalDeclaration& global = module_.globals[instruction_.index = index(module_.globals.size(), "global")];
      require(!isConstant_ || !global.isMutable, "constant expression required");
      if (form == Form::GlobalGet) return push(global.type);
      require(global.isMutable, "an immutable global is assigned");
      pop(global.type);
      return;
    }
    case Form::TableGet: {
      const ValueType type = table(instruction_.index);
      pop(I32);
      return push(type);
    }
    case Form::TableSet: pop(table(instruction_.index)); return;
    case Form::TableFill: {
      const ValueType type = table(instruction_.index);
      pop(I32);
      pop(type);
      return;
    }
    case Form::Table: table(instruction_.index); return;
    case Form::TableCopy: {
      const ValueType to = table(instruction_.index);
      return copy(to, table(instruction_.source));
    }
    case Form::TableInit: {
      const ValueType from = elementSegment();
      return copy(table(instruction_.index), from);
    }
    case Form::ElementDrop: elementSegment(); return;
    case Form::Memory: return memory(instruction_.index);
    case Form::MemoryCopy: memory(instruction_.index); return memory(instruction_.source);
    case Form::MemoryInit: dataSegment(); return memory(instruction_.index);
    default: return dataSegment();
  }
}

}  // namespace jsnap::wasm

// Blocks, branches, exceptions and calls.
#include <algorithm>

#include "runtime/builtins/wasm/library/format/body-reader.h"

namespace jsnap::wasm {
namespace {

using enum ValueType::Kind;

bool areSubtypes(Types given, Types wanted) {
  return std::ranges::equal(given, wanted, [](ValueType one, ValueType other) { return one.isSubtypeOf(other); });
}

}  // namespace

void BodyReader::readBlockType() {
  constexpr uint8_t kEmpty = 0x40;
  if (peek() == kEmpty) {
    byte();
    instruction_.block = {};
  } else if (peek() > kEmpty && peek() < 0x80) {
    instruction_.block = BlockType(valueType());
  } else {
    const int64_t type = signedNumber(33);
    if (type < 0 || type >= std::ssize(module_.types)) failIndex("type", type);
    instruction_.block = module_.signature(type);
  }
}

void BodyReader::open(Form form) {
  pop(instruction_.block.parameters());
  floor_ = height_;
  controls_.push_back({form, false, height_, static_cast<uint32_t>(assigned_.size()), instruction_.block});
  push(instruction_.block.parameters());
}

void BodyReader::nextPart(Form form, Types values) {
  Control& control = controls_.back();
  pop(control.type.results());
  if (height_ != floor_) failType("no more values", stack_[height_ - 1]);
  for (; assigned_.size() > control.assignedBefore; assigned_.pop_back()) isUnassigned_[assigned_.back()] = true;
  control.form = form;
  control.isUnreachable = false;
  push(values);
}

void BodyReader::close() {
  if (controls_.back().form == Form::If) nextPart(Form::Else, controls_.back().type.parameters());
  nextPart(Form::End, controls_.back().type.results());
  controls_.pop_back();
  if (!controls_.empty()) floor_ = controls_.back().height;
}

void BodyReader::endReachableCode() {
  height_ = floor_;
  controls_.back().isUnreachable = true;
}

Types BodyReader::readLabel() {
  instruction_.index = index(controls_.size(), "label");
  return controls_.rbegin()[instruction_.index].labelTypes();
}

void BodyReader::readBranchTable() {
  pop(I32);
  instruction_.depths.resize(count(limits::kBodyBytes, "labels") + 1);
  size_t arity = SIZE_MAX;
  for (uint32_t& depth : instruction_.depths) {
    const Types types = readLabel();
    depth = instruction_.index;
    require(arity == SIZE_MAX || arity == types.size(), "type mismatch: the labels of a br_table differ in arity");
    arity = types.size();
    peekAt(types);
  }
}

void BodyReader::readCatches() {
  enum : uint8_t { kGivesReference = 1, kCatchesAll = 2, kAllFlags = 3 };
  instruction_.catches.resize(count(limits::kBodyBytes, "catch clauses"));
  for (CatchClause& clause : instruction_.catches) {
    const uint8_t flags = byte();
    require(flags <= kAllFlags, "malformed catch clause");
    clause = {(flags & kCatchesAll) != 0, (flags & kGivesReference) != 0};
    if (!clause.catchesAll) clause.tag = index(module_.tags.size(), "tag");
    const Types given = clause.catchesAll ? Types() : tagTypes(clause.tag);
    const Types wanted = readLabel();
    clause.depth = instruction_.index;
    require(wanted.size() == given.size() + clause.givesReference && areSubtypes(given, wanted.first(given.size())) &&
                (!clause.givesReference || ValueType(Ref, kExn).isSubtypeOf(wanted.back())),
            "type mismatch between a catch clause and its label");
  }
}

void BodyReader::readControl(Form form) {
  const Form current = controls_.back().form;
  switch (form) {
    case Form::Block:
    case Form::Loop:
    case Form::If:
    case Form::Try:
    case Form::TryTable:
      readBlockType();
      if (form == Form::If) pop(I32);
      if (form == Form::TryTable) readCatches();
      return open(form);
    case Form::Else:
      require(current == Form::If, "else without if");
      return nextPart(form, controls_.back().type.parameters());
    case Form::Catch:
    case Form::CatchAll:
      require(current == Form::Try || current == Form::Catch, "catch without try");
      if (form == Form::CatchAll) return nextPart(form, {});
      return nextPart(form, tagTypes(instruction_.index = index(module_.tags.size(), "tag")));
    case Form::Delegate:
      require(current == Form::Try, "delegate without try");
      close();
      readLabel();
      return;
    case Form::End: return close();
    case Form::BranchIf: {
      const Types types = readLabel();
      pop(I32);
      pop(types);
      return push(types);
    }
    case Form::BranchOnNull: {
      const Types types = readLabel();
      const ValueType reference = popReference();
      pop(types);
      push(types);
      return push(reference);
    }
    case Form::BranchOnNonNull: {
      const Types types = readLabel();
      require(!types.empty(), "type mismatch: the label of br_on_non_null takes no reference");
      push(popReference());
      pop(types);
      return push(types.first(types.size() - 1));
    }
    case Form::Branch: pop(readLabel()); break;
    case Form::BranchTable: readBranchTable(); break;
    case Form::Return: pop(controls_.front().type.results()); break;
    case Form::Throw: pop(tagTypes(instruction_.index = index(module_.tags.size(), "tag"))); break;
    case Form::ThrowReference: pop(kExnRef); break;
    case Form::Rethrow: {
      readLabel();
      const Form target = controls_.rbegin()[instruction_.index].form;
      require(target == Form::Catch || target == Form::CatchAll, "invalid rethrow label");
      break;
    }
    default: break;
  }
  endReachableCode();
}

void BodyReader::readCall(Form form) {
  const bool isDirect = form == Form::Call || form == Form::TailCall;
  instruction_.index = isDirect ? index(module_.functions.size(), "function") : index(module_.types.size(), "type");
  const uint32_t type = isDirect ? module_.functions[instruction_.index].type : instruction_.index;
  if (form == Form::CallIndirect || form == Form::TailCallIndirect) {
    const ValueType element = module_.tables[instruction_.source = index(module_.tables.size(), "table")].type;
    if (!element.isSubtypeOf(kFuncRef)) failType("a table of functions", element);
    pop(I32);
  } else if (!isDirect) {
    pop({NullableRef, module_.types[type].id});
  }
  const Signature signature = module_.signature(type);
  pop(signature.parameters);
  if (!isTailCall(form)) return push(signature.results);
  require(areSubtypes(signature.results, controls_.front().type.results()), "type mismatch in a tail call's results");
  endReachableCode();
}

}  // namespace jsnap::wasm

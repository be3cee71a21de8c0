// Keyed access: dense elements, typed arrays, strings, and fixed names.
#include "compiler/builder/buffer-access.h"
#include "compiler/builder/function-builder.h"

namespace jsnap::compiler {
namespace {

constexpr uint8_t kKeyedHints = ~hint::kExited;

Map* onlyTypedMap(const Cache& key) {
  const bool isSingle = (key.flags & Cache::kIncomplete) == 0 && key.map;
  return isSingle && BufferAccess::supports(TypedArray::typeOf(&*key.map)) ? key.map.get() : nullptr;
}

}  // namespace

/// The name that the key is, or is checked to be; null if there is no single one.
Name* FunctionBuilder::fixedKey(Node* key, Cache* pair) {
  if ((hint() & kKeyedHints) != hint::kNamedKey || pair[1].kind != CacheKind::Key || !pair[1].target || !maySpeculate())
    return nullptr;
  auto* name = static_cast<Name*>(&*pair[1].target);
  // Real input may well bring other strings.
  if (!name->isSymbol() && !key->isConstant() && !mayExit()) return nullptr;
  Node* expected = g_.constant(name->toValue());
  if (key->isConstant() && key != expected) return nullptr;
  g_.check(name->isSymbol() ? g_.equal(key, expected) : strictEqual(key, expected), ExitReason::WrongValue);
  return name;
}

Node* FunctionBuilder::indexOf(Node* key, FastPath& path) {
  if (!key->is(Op::BoxFloat64) &&
      (g_.typeOf(key).is(Type::kInt32) || g_.compilation.request.function->generation == 0)) {
    path.require(g_.isType(key, Type::kInt32), ExitReason::NotInt32);
    return g_.pure(Op::UnboxInt32, {key});
  }
  Label done;
  if (!key->is(Op::BoxFloat64)) {
    Node* integer = g_.pure(Op::UnboxInt32, {key});
    g_.jumpIf(g_.isType(key, Type::kInt32), done, Likelihood::Usual, {&integer, 1});
    path.require(g_.isType(key, Type::kNumber), ExitReason::NotNumber);
  }
  Node* number = g_.checkNumber(key);
  Node* index = g_.pure(Op::WrapFloat64, {number});
  path.require(g_.pure(Op::Float64Equal, {g_.pure(Op::Int32ToFloat64, {index}), number}), ExitReason::NotInt32);
  g_.jump(done, index);
  const NodeList merged = g_.bind(done);
  return merged.empty() ? index : merged[0];
}

void FunctionBuilder::requireInBounds(Node* index, Node* length, FastPath& path, Likelihood failure) {
  // Below the length already: the typer can often prove the rest.
  if (g_.facts().outcomeOf(g_.pure(Op::Int32Less, {index, length})) == true) {
    return path.require(g_.negate(g_.pure(Op::Int32Less, {index, g_.int32(0)})), ExitReason::OutOfBounds);
  }
  path.require(g_.pure(Op::Uint32Less, {index, length}), ExitReason::OutOfBounds, failure);
}

bool FunctionBuilder::assumePlainPrototypes() {
  return g_.assume(Protector::NoPrototypeElements) || g_.assume(Protector::ArrayIteration);
}

void FunctionBuilder::requirePlainPrototypes(Node* object, FastPath& path) {
  if (holds(Protector::NoPrototypeElements)) return;
  path.require(g_.equal(g_.load(object, fields::kPrototype), g_.cell(intrinsic(Intrinsic::ArrayPrototype))),
               ExitReason::WrongType, Likelihood::Expected);
}

Node* FunctionBuilder::denseElement(Node* object, Node* index, FastPath& path) {
  Node* elements = g_.load(object, fields::kElementStore);
  Node* length = g_.load(elements, fields::kElementsLength);
  if ((hint() & hint::kAbsentElement) == 0 || !assumePlainPrototypes()) {
    requireInBounds(index, length, path);
    Node* element = g_.loadIndexed(elements, index, fields::element());
    path.require(g_.negate(g_.isHole(element)), ExitReason::Hole);
    return element;
  }
  Label absent;
  g_.jumpUnless(g_.pure(Op::Uint32Less, {index, length}), absent);
  Node* element = g_.loadIndexed(elements, index, fields::element());
  g_.jumpIf(g_.isHole(element), absent);
  path.finish(element);
  g_.bind(absent);
  requirePlainPrototypes(object, path);
  path.require(g_.negate(g_.pure(Op::Int32Less, {index, g_.int32(0)})), ExitReason::OutOfBounds);
  path.require(g_.isType(object, Type::kObject), ExitReason::WrongType);
  path.require(g_.pure(Op::Int32Less, {g_.load(g_.load(object, fields::kMap), fields::kMapClass),
                                       g_.int32(static_cast<int>(ObjectClass::StringWrapper))}),
               ExitReason::WrongType);
  path.require(g_.negate(g_.equal(g_.load(elements, fields::kElementsKind),
                                  g_.int32(Cell::headerFor(CellKind::SparseElements)))),
               ExitReason::WrongType);
  return g_.undefined();
}

void FunctionBuilder::storeDenseElement(Node* object, Node* index, Node* value, FastPath& path) {
  Node* elements = g_.load(object, fields::kElementStore);
  Node* length = g_.load(elements, fields::kElementsLength);
  Node* capacity = g_.load(elements, fields::kElementsCapacity);
  Node* hasRoom = g_.pure(Op::Uint32Less, {index, capacity});
  if ((hint() & hint::kAbsentElement) == 0) {
    // Asked without the index, that the elements can be written holds for a whole loop.
    path.require(g_.negate(g_.pure(Op::Int32Less, {capacity, length})), ExitReason::OutOfBounds);
    requireInBounds(index, length, path);
    return g_.storeIndexed(elements, index, fields::element(), value);
  }
  Label stores;
  Label appends;
  g_.jumpUnless(g_.pure(Op::Uint32Less, {index, length}), appends);
  path.require(hasRoom, ExitReason::OutOfBounds);
  g_.jump(stores, elements);
  g_.bind(appends);
  path.require(g_.equal(index, length), ExitReason::OutOfBounds);
  Label extends;
  g_.jumpIf(hasRoom, extends, Likelihood::Usual, {&elements, 1});
  path.require(g_.negate(g_.isHole(g_.callPure(Helper::growElements, {object}))), ExitReason::TooLong);
  g_.jump(extends, g_.load(object, fields::kElementStore));
  elements = g_.bindValue(extends);
  g_.store(elements, fields::kElementsLength, g_.add(index, 1));
  g_.jump(stores, elements);
  elements = g_.bindValue(stores);
  g_.storeIndexed(elements, index, fields::element(), value);
}

/// As TypedArray::fastLength.
Node* FunctionBuilder::typedLength(Node* array, const Map* map) {
  Node* limit = g_.load(array, fields::kTypedLengthLimit);
  const bool isResizable = (map->variant & TypedArray::kResizable) != 0;
  if (!isResizable && g_.assume(Protector::NoDetachedBuffers)) return limit;
  const auto less = [&](Node* left, Node* right) { return g_.pure(Op::Int32Less, {left, right}); };
  Node* zero = g_.int32(0);
  Node* bytes = g_.load(g_.load(array, fields::kTypedBuffer), fields::kBufferLength);
  if (!isResizable) return g_.pure(Op::Select, {less(zero, bytes), limit, zero});
  Node* rest = g_.pure(Op::Int32Subtract, {bytes, g_.load(array, fields::kTypedOffset)});
  Node* room =
      g_.pure(Op::Int32ShiftRight, {rest, g_.int32(static_cast<int>(elementSizeLog2(TypedArray::typeOf(map))))});
  room = g_.pure(Op::Select, {less(room, zero), zero, room});
  Node* length = g_.pure(Op::Select, {less(room, limit), room, limit});
  return g_.pure(Op::Select, {less(room, g_.load(array, fields::kTypedDeclaredLength)), zero, length});
}

Node* FunctionBuilder::typedData(Node* array) {
  const auto* constant = static_cast<const TypedArray*>(GraphBuilder::constantObject(array));
  const bool isKnown = constant != nullptr && constant->objectClass() == TypedArray::kClass &&
                       !constant->storage->has(ExternalBytes::kExternal);
  return isKnown ? g_.graph().word(constant->data) : g_.load(array, fields::kTypedData);
}

/// Loads if `value` is null.
Node* FunctionBuilder::typedElement(Node* object, Node* index, Node* value, Map* map, FastPath& path) {
  const BufferAccess access(g_, TypedArray::typeOf(map));
  if (value != nullptr) value = access.convert(value, path, mayExit());
  // A typed array's kind never changes.
  const Object* constant = GraphBuilder::constantObject(object);
  if (constant == nullptr || constant->map() != map)
    path.require(g_.equal(g_.load(object, fields::kMap), g_.cell(map)), ExitReason::WrongMap);
  requireInBounds(index, typedLength(object, map), path,
                  (hint() & hint::kAbsentElement) != 0 ? Likelihood::Expected : Likelihood::Rare);
  Node* data = typedData(object);
  if (value == nullptr) return access.load(data, index);
  access.store(data, index, value);
  return g_.undefined();
}

Node* FunctionBuilder::codeUnitAt(Node* string, Node* index, FastPath& path, Likelihood failure) {
  Node* cell = g_.payload(string);
  requireInBounds(index, g_.load(cell, fields::kStringLength), path, failure);
  return g_.effect(Op::CodeUnitAt, {cell, index}, Type::range(0, UINT16_MAX));
}

Node* FunctionBuilder::loadKeyed() {
  Node* object = input(1);
  Node* key = input(2);
  Cache* pair = &cacheAt(3);
  if (Name* name = fixedKey(key, pair)) return loadNamed({object, name, pair, object});
  const uint8_t seen = hint() & kKeyedHints;
  const uint8_t kinds = seen & ~hint::kAbsentElement;
  const bool isPlain =
      seen != 0 && (seen & hint::kGenericKey) == 0 && (pair->flags & Cache::kSawAccessor) == 0 && maySpeculate();
  const bool isTyped = kinds == hint::kTypedElement && onlyTypedMap(pair[1]) != nullptr;
  FastPath path(g_, (kinds == hint::kDenseElement || kinds == hint::kStringElement || isTyped) && mayExit());
  if (kinds == hint::kStringElement) {
    path.require(g_.isType(object, Type::kString), ExitReason::NotString);
    Node* unit = codeUnitAt(object, indexOf(key, path), path, seen == kinds ? Likelihood::Rare : Likelihood::Expected);
    path.finish(g_.pure(Op::StringOfUnit, {unit}));
  } else if (isTyped || (seen & hint::kDenseElement) != 0) {
    path.require(g_.isType(object, Type::kObjectOrOddball), ExitReason::WrongType);
    Node* index = indexOf(key, path);
    path.finish(isTyped ? typedElement(object, index, nullptr, onlyTypedMap(pair[1]), path)
                        : denseElement(object, index, path));
  }
  if (g_.isReachable() || path.enterSlowPath()) {
    path.finish(isPlain ? g_.tryPure(Helper::loadKeyed, {object, keyForLookup(key), g_.address(pair)},
                                     ExitReason::NotPlainAccess)
                        : callHelper(Helper::getKeyed, {object, key, g_.address(pair)}));
  }
  return path.result();
}

Node* FunctionBuilder::hasName(Node* key, Node* object) {
  Label done;
  Cache* pair = &cacheAt(3);
  if (pair[1].kind == CacheKind::Key && pair[1].target && g_.compilation.speculates && !g_.isCold()) {
    Label other;
    auto* name = static_cast<Name*>(&*pair[1].target);
    g_.jumpUnless(g_.equal(key, g_.constant(name->toValue())), other, Likelihood::Expected);
    tryTestByShape({object, name, pair, object}, done);
    g_.jump(other);
    g_.bind(other);
  }
  if (g_.isReachable()) g_.jump(done, tryOrCall(Helper::hasAnywhere, {object, key}, Helper::testIn, {key, object}));
  return g_.bindValue(done);
}

Node* FunctionBuilder::hasKey(Node* key, Node* object) {
  const uint8_t seen = hint() & kKeyedHints;
  if ((seen & hint::kDenseElement) == 0) return hasName(key, object);
  FastPath path(g_, seen == hint::kDenseElement && mayExit());
  path.require(g_.isType(object, Type::kObjectOrOddball), ExitReason::WrongType);
  Node* index = indexOf(key, path);
  Node* elements = g_.load(object, fields::kElementStore);
  requireInBounds(index, g_.load(elements, fields::kElementsLength), path);
  path.require(g_.negate(g_.isHole(g_.loadIndexed(elements, index, fields::element()))), ExitReason::Hole);
  path.finish(g_.constant(Value::boolean(true)));
  if (path.enterSlowPath()) path.finish(hasName(key, object));
  return path.result();
}

void FunctionBuilder::storeKeyed() {
  Node* object = input(0);
  Node* key = input(1);
  Node* value = input(3);
  Cache* pair = &cacheAt(2);
  if (Name* name = fixedKey(key, pair)) return storeNamed({object, name, pair, object, value, storeMode()});
  const uint8_t seen = hint() & kKeyedHints;
  const uint8_t kinds = seen & ~hint::kAbsentElement;
  const bool isPlain =
      seen != 0 && (seen & hint::kGenericKey) == 0 && (pair->flags & Cache::kSawAccessor) == 0 && maySpeculate();
  const bool isTyped =
      kinds == hint::kTypedElement && storeMode() != StoreMode::Define && onlyTypedMap(pair[1]) != nullptr;
  FastPath path(g_, (kinds == hint::kDenseElement || isTyped) && mayExit());
  if (isTyped || ((seen & hint::kDenseElement) != 0 && assumePlainPrototypes())) {
    path.require(g_.isType(object, Type::kObjectOrOddball), ExitReason::WrongType);
    Node* index = indexOf(key, path);
    if (isTyped) {
      typedElement(object, index, value, onlyTypedMap(pair[1]), path);
    } else {
      requirePlainPrototypes(object, path);
      storeDenseElement(object, index, value, path);
    }
    path.finish();
  }
  if (g_.isReachable() || path.enterSlowPath()) {
    const Nodes arguments{object, key, g_.address(pair), value, g_.int32(static_cast<int>(storeMode()))};
    if (isPlain) {
      g_.tryPure(Helper::storeKeyed, arguments, ExitReason::NotPlainAccess);
    } else {
      callHelper(Helper::putKeyed, arguments);
    }
    path.finish();
  }
  path.result();
}

/// Tries a pure helper first, and calls the other where that gives the hole.
Node* FunctionBuilder::tryOrCall(Helper quick, Nodes arguments, Helper full, Nodes fullArguments) {
  Label done;
  if (!g_.isCold()) {
    Node* result = g_.callPure(quick, arguments);
    g_.jumpUnless(g_.isHole(result), done, Likelihood::Usual, {&result, 1});
  }
  g_.jump(done, callHelper(full, fullArguments));
  return g_.bindValue(done);
}

}  // namespace jsnap::compiler

// Loads and stores of global variables and of internals, which fill their caches.
#include "runtime/interpreter/operations.h"
#include "runtime/objects/errors.h"
#include "runtime/objects/property-cells.h"

namespace jsnap {
namespace {

Thrown throwNotDefined(Name* name) {
  return throwError(ErrorType::ReferenceError, "% is not defined", {name->toValue()});
}

void cacheCell(Cache& cache, PropertyCell* cell) {
  cache.kind = cell != nullptr ? CacheKind::Global : CacheKind::Megamorphic;
  cache.target = cell;
}

/// What a vm context's global object would answer, where plain data properties decide it. Otherwise the hole.
Value peekInContext(Name* name) {
  Object* sandbox = &*realm()->sandbox;
  for (Object* holder = sandbox; holder != nullptr; holder = holder->prototype.get()) {
    if (holder->isExotic()) return Value::hole();
    if (const OwnProperty found = findNamed(holder, name)) {
      const bool isPlain = holder == sandbox && (found.attributes & (attr::kAccessor | attr::kVirtual)) == 0;
      return isPlain && found.value() != Value(sandbox) ? found.value() : Value::hole();
    }
  }
  const OwnProperty builtin = findNamed(&*realm()->builtins, name);
  return builtin && !builtin.isAccessor() ? builtin.value() : Value::hole();
}

}  // namespace

Result<Value> loadGlobal(Cache& cache, Name* name, bool mayBeMissing) {
  if (const OwnProperty lexical = findNamed(&*realm()->lexicals, name)) {
    if (lexical.value().isHole()) return throwUninitialized(name->toValue());
    auto* cell = findPropertyCell(&*realm()->lexicals, name);
    cacheCell(cache, cell);
    return cell->value;
  }
  if (const Value value = realm()->sandbox ? peekInContext(name) : Value::hole(); !value.isHole()) return value;
  Object* global = &*realm()->global;
  PropertyCell* cell = findPropertyCell(global, name);
  const bool isMissing = cell != nullptr ? cell->state == PropertyCell::State::Absent : !TRY(hasProperty(global, name));
  if (isMissing && !mayBeMissing) return throwNotDefined(name);
  cacheCell(cache, cell);
  return isMissing ? Value::undefined() : get(global, name, &*realm()->globalThis);
}

Result<> storeGlobal(Cache& cache, Name* name, Value value, bool strict) {
  Object* holder = &*realm()->lexicals;
  if (const OwnProperty lexical = findNamed(holder, name)) {
    if (lexical.value().isHole()) return throwUninitialized(name->toValue());
    if (!lexical.isWritable()) return throwTypeError("Assignment to constant variable.");
    writeOwn(lexical, value);
  } else {
    holder = &*realm()->global;
    if (strict && !TRY(hasProperty(holder, name))) return throwNotDefined(name);
    TRY(set(holder, name, value, holder, strict ? OnRefusal::Throw : OnRefusal::ReturnFalse));
  }
  cacheCell(cache, findNamed(holder, name) ? findPropertyCell(holder, name) : nullptr);
  return {};
}

Result<Value> loadInternal(Cache& cache, Name* name) {
  PropertyCell* cell = findPropertyCell(&*realm()->internals, name);
  if (cell->state == PropertyCell::State::Absent) return throwNotDefined(name);
  cacheCell(cache, cell);
  return cell->value;
}

}  // namespace jsnap

// Reads and checks the sections of a module.
#include <algorithm>
#include <unordered_set>

#include "runtime/builtins/wasm/library/format/body-reader.h"

namespace jsnap::wasm {
namespace {

/// Tables that still grow, and a view of them for the readers.
struct Draft {
#define X(Row, name) std::vector<Row> name;
  JSNAP_WASM_MODULE_TABLES(X)
#undef X
  Module view;

  void updateView(){
#define X(Row, name) view.name = name;
      JSNAP_WASM_MODULE_TABLES(X)
#undef X
  }

  std::vector<uint32_t> pack() const {
    std::vector<uint32_t> words;
    const auto append = [&](const void* start, size_t bytes) {
      words.insert(words.end(), static_cast<const uint32_t*>(start),
                   static_cast<const uint32_t*>(start) + bytes / sizeof(uint32_t));
    };
    append(static_cast<const ModuleFacts*>(&view), sizeof(ModuleFacts));
#define X(Row, name)                                            \
  static_assert(std::has_unique_object_representations_v<Row>); \
  words.push_back(name.size());                                 \
  append(name.data(), name.size() * sizeof(Row));
    JSNAP_WASM_MODULE_TABLES(X)
#undef X
    return words;
  }
};

class ModuleDecoder : ByteReader {
 public:
  ModuleDecoder(Draft& draft, IdentifyType identify)
      : ByteReader(draft.view), draft_(draft), identify_(identify), expressions_(draft.view) {}

  void decode() {
    require(remaining() >= 4 && fixed<uint32_t>() == 0x6d736100, "expected magic word 00 61 73 6d");
    require(fixed<uint32_t>() == 1, "expected version 01 00 00 00");
    const Section* next = kSections;
    while (remaining() != 0) {
      const uint8_t id = byte();
      const Range contents = skip(u32());
      const Range following = rest();
      seek(contents);
      if (id == 0) {
        const Range sectionName = name();
        draft_.customSections.push_back({sectionName, rest()});
      } else {
        next = std::find_if(next, std::end(kSections), [&](const Section& section) { return section.id == id; });
        require(next != std::end(kSections), "a section is unknown, repeated or out of order");
        readSection(*next++);
      }
      seek(following);
    }
    require(firstWithoutBody() == draft_.functions.size(), "the function and code sections differ in length");
    require(module_.dataCount == ModuleFacts::kAbsent || module_.dataCount == draft_.dataSegments.size(),
            "the data count and data sections differ in length");
  }

 private:
  struct Section {
    uint8_t id;
    const char* items;  // Null if it is no vector.
    uint32_t limit;
    void (ModuleDecoder::*readItem)();
  };
  /// In the order that they must have.
  static const Section kSections[13];

  void readSection(const Section& section) {
    for (uint32_t left = section.items != nullptr ? count(section.limit, section.items) : 1; left != 0; left--) {
      (this->*section.readItem)();
    }
    draft_.updateView();
    require(remaining() == 0, "a section is longer than its contents");
  }

  void readType() {
    constexpr uint8_t kFunction = 0x60;
    const uint8_t form = byte();
    if (form == 0x4e || form == 0x4f || form == 0x50 || form == 0x5e || form == 0x5f) refuseGc();
    require(form == kFunction, "malformed function type");
    const auto readList = [&](const char* what) {
      const uint32_t size = count(limits::kParameters, what);
      for (uint32_t i = 0; i < size; i++) draft_.typeLists.push_back(valueType(draft_.types.size()));
      return size;
    };
    FunctionType type{.first = static_cast<uint32_t>(draft_.typeLists.size())};
    type.parameterCount = readList("parameters");
    type.resultCount = readList("results");
    const std::span all = std::span(draft_.typeLists).subspan(type.first);
    type.id = identify_(all, type.parameterCount);
    resolveSelf(all, type.id);
    draft_.types.push_back(type);
    draft_.updateView();
  }

  void readImport() {
    Import import;
    import.module = name();
    import.name = name();
    import.kind = externalKind();
    import.index = draft_.view.importCounts[static_cast<size_t>(import.kind)]++;
    draft_.imports.push_back(import);
    switch (import.kind) {
      case ExternalKind::Function: return readFunction();
      case ExternalKind::Table: return draft_.tables.push_back(tableType());
      case ExternalKind::Memory: return readMemory();
      case ExternalKind::Global: draft_.globals.emplace_back(globalType()).isVisible = true; return;
      case ExternalKind::Tag: return readTag();
    }
  }

  void readFunction() { draft_.functions.push_back({index(draft_.types.size(), "type")}); }

  void readTable() {
    constexpr uint8_t kHasInitialValue = 0x40;
    const bool hasValue = peek() == kHasInitialValue;
    if (hasValue) require(fixed<uint16_t>() == kHasInitialValue, "malformed table");
    TableDeclaration table = tableType();
    if (hasValue) table.initial = constant(table.type);
    require(hasValue || table.type.hasDefault(), "a table of references that cannot be null needs an initial value");
    draft_.tables.push_back(table);
  }

  void readMemory() {
    require(draft_.memories.size() < limits::kMemories, "too many memories: the limit is 100");
    const Limits memory = readLimits();
    require(memory.initial <= limits::kPages && (!memory.hasMaximum || memory.maximum <= limits::kPages),
            "a memory has at most 65536 pages (4 GiB)");
    require(!memory.isShared || memory.hasMaximum, "a shared memory must have a maximum");
    draft_.memories.push_back(memory);
  }

  void readTag() {
    require(byte() == 0, "malformed tag");
    draft_.tags.push_back(index(draft_.types.size(), "type"));
    require(draft_.types[draft_.tags.back()].resultCount == 0, "a tag's type has results");
  }

  void readGlobal() {
    GlobalDeclaration global = globalType();
    global.initial = constant(global.type);
    draft_.globals.push_back(global);
    draft_.view.globals = draft_.globals;
  }

  void readExport() {
    const Range exportName = name();
    if (!exportNames_.insert(module_.text(exportName)).second) {
      fail("duplicate export name '" + std::string(module_.text(exportName)) + "'");
    }
    const ExternalKind kind = externalKind();
    const size_t counts[] = {draft_.functions.size(), draft_.tables.size(), draft_.memories.size(),
                             draft_.globals.size(), draft_.tags.size()};
    const uint32_t exported = index(counts[static_cast<size_t>(kind)], "export");
    if (kind == ExternalKind::Function) draft_.functions[exported].isReferenced = true;
    if (kind == ExternalKind::Global) draft_.globals[exported].isVisible = true;
    draft_.exports.push_back({exportName, kind, exported});
  }

  void readStart() {
    draft_.view.start = index(draft_.functions.size(), "function");
    const Signature signature = module_.signatureOf(module_.start);
    require(signature.parameters.empty() && signature.results.empty(), "the start function has parameters or results");
  }

  void readElementSegment() {
    enum : uint8_t { kInactive = 1, kHasTarget = 2, kExpressions = 4, kAllFlags = 7 };
    const uint32_t flags = u32();
    require(flags <= kAllFlags, "malformed element segment");
    Segment segment{.mode = flags & kHasTarget ? Segment::Declarative : Segment::Passive};
    if ((flags & kInactive) == 0) segment = activeSegment(flags & kHasTarget, draft_.tables.size(), "table");
    segment.type = flags & kExpressions ? kFuncRef : ValueType(ValueType::Ref, kFunc);
    if ((flags & (kInactive | kHasTarget)) != 0) {
      if (flags & kExpressions) {
        segment.type = referenceType();
      } else {
        require(byte() == 0, "malformed element kind");
      }
    }
    require(segment.mode != Segment::Active || segment.type.isSubtypeOf(draft_.tables[segment.target].type),
            "type mismatch between an element segment and its table");
    segment.contents = {static_cast<uint32_t>(draft_.elements.size()), count(limits::kTableEntries, "elements")};
    for (uint32_t i = 0; i < segment.contents.size; i++) {
      draft_.elements.push_back(flags & kExpressions ? constant(segment.type)
                                                     : reference(index(draft_.functions.size(), "function")));
    }
    draft_.elementSegments.push_back(segment);
  }

  void readDataCount() { draft_.view.dataCount = index(limits::kDataSegments + 1, "count of data segments"); }

  size_t firstWithoutBody() const { return module_.importCount(ExternalKind::Function) + bodyCount_; }

  void readBody() {
    require(firstWithoutBody() < draft_.functions.size(), "the function and code sections differ in length");
    const Range body = skip(u32());
    require(body.size <= limits::kBodyBytes, "a function is too large: the limit is 7654321 bytes");
    draft_.functions[firstWithoutBody()].body = body;
    bodyCount_++;
  }

  void readDataSegment() {
    const uint32_t flags = u32();
    require(flags <= 2, "malformed data segment");
    Segment segment = flags == 1 ? Segment{Segment::Passive} : activeSegment(flags, draft_.memories.size(), "memory");
    segment.contents = skip(u32());
    draft_.dataSegments.push_back(segment);
  }

  Segment activeSegment(bool hasTarget, size_t targets, const char* what) {
    const uint32_t target = hasTarget ? u32() : 0;
    if (target >= targets) failIndex(what, target);
    return {Segment::Active, target, constant(ValueType::I32)};
  }

  ExternalKind externalKind() {
    const uint8_t kind = byte();
    require(kind <= static_cast<uint8_t>(ExternalKind::Tag), "malformed kind of import or export");
    return static_cast<ExternalKind>(kind);
  }

  Limits readLimits() {
    enum : uint8_t { kHasMaximum = 1, kShared = 2, kWide = 4, kAllFlags = 7 };
    const uint8_t flags = byte();
    require(flags <= kAllFlags, "malformed limits");
    require((flags & kWide) == 0, "64-bit memories and tables (memory64) are not supported");
    const auto size = [&] {
      const uint64_t value = unsignedNumber(64);
      require(value <= UINT32_MAX, "a size does not fit in 32 bits");
      return static_cast<uint32_t>(value);
    };
    Limits result{size(), UINT32_MAX, (flags & kHasMaximum) != 0, (flags & kShared) != 0};
    if (result.hasMaximum) result.maximum = size();
    require(result.initial <= result.maximum, "a minimum size is greater than its maximum");
    return result;
  }

  TableDeclaration tableType() {
    const TableDeclaration table{referenceType(), readLimits()};
    require(!table.limits.isShared, "a table cannot be shared");
    return table;
  }

  GlobalDeclaration globalType() {
    const GlobalDeclaration global{valueType(), byte()};
    require(global.isMutable <= 1, "malformed mutability");
    return global;
  }

  Constant reference(uint32_t function) {
    draft_.functions[function].isReferenced = true;
    return {Constant::Function, function};
  }

  Constant constant(ValueType type) {
    const Constant whole{Constant::Expression, position()};
    Constant last;
    uint32_t length = 0;
    for (expressions_.startConstant(rest(), type); !expressions_.isDone();) {
      const Instruction& instruction = expressions_.next();
      if (instruction.code == op::kEnd) continue;
      length++;
      last = instruction.code == op::kRefFunc    ? reference(instruction.index)
             : instruction.code == op::kRefNull  ? Constant{Constant::Null}
             : instruction.code == op::kI32Const ? Constant{Constant::Int32, static_cast<uint32_t>(instruction.value)}
                                                 : whole;
    }
    seek(expressions_.rest());
    return length == 1 ? last : whole;
  }

  Draft& draft_;
  IdentifyType identify_;
  BodyReader expressions_;
  std::unordered_set<std::string_view> exportNames_;
  uint32_t bodyCount_ = 0;
};

const ModuleDecoder::Section ModuleDecoder::kSections[] = {
    {1, "types", limits::kDefinitions, &ModuleDecoder::readType},
    {2, "imports", limits::kDefinitions, &ModuleDecoder::readImport},
    {3, "functions", limits::kDefinitions, &ModuleDecoder::readFunction},
    {4, "tables", limits::kTables, &ModuleDecoder::readTable},
    {5, "memories", limits::kMemories, &ModuleDecoder::readMemory},
    {13, "tags", limits::kDefinitions, &ModuleDecoder::readTag},
    {6, "globals", limits::kDefinitions, &ModuleDecoder::readGlobal},
    {7, "exports", limits::kDefinitions, &ModuleDecoder::readExport},
    {8, nullptr, 0, &ModuleDecoder::readStart},
    {9, "element segments", limits::kTableEntries, &ModuleDecoder::readElementSegment},
    {12, nullptr, 0, &ModuleDecoder::readDataCount},
    {10, "functions", limits::kDefinitions, &ModuleDecoder::readBody},
    {11, "data segments", limits::kDataSegments, &ModuleDecoder::readDataSegment},
};

}  // namespace

std::vector<uint32_t> decodeModule(std::span<const uint8_t> bytes, IdentifyType identify) {
  Draft draft;
  draft.view.bytes = bytes;
  ModuleDecoder(draft, identify).decode();
  return draft.pack();
}

}  // namespace jsnap::wasm

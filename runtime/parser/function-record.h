// What the first parse of a source saves about each function, so that the function can later be parsed alone and
// without entering the functions inside it. The records of a source are one run of bytes, and refer to each other
// by offset.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace jsnap::parser {

enum class FunctionForm : uint8_t {
  Normal,
  Arrow,
  Method,
  Getter,
  Setter,
  BaseConstructor,
  DerivedConstructor,
  /// One field's value or one static block. It has no record: it is compiled with the code around its class.
  Initializer,
  Script,
  Eval,
  Module,
};

/// What the enclosing function allows. Arrows and direct evals inherit it.
using Permissions = uint8_t;
constexpr Permissions kAllowNewTarget = 1;
constexpr Permissions kAllowSuperProperty = 2;
constexpr Permissions kAllowSuperCall = 4;
constexpr Permissions kForbidArguments = 8;
constexpr Permissions kStrictCode = 16;
constexpr Permissions kModuleCode = 32;

struct FunctionTraits {
  FunctionForm form;
  Permissions permissions;
  bool isAsync : 1;
  bool isGenerator : 1;
  bool hasSimpleParameters : 1;
  bool hasRestParameter : 1;
  bool usesHomeObject : 1;
  bool usesArguments : 1;
  uint8_t padding;

  bool isStrict() const { return (permissions & kStrictCode) != 0; }
};

struct FunctionHeader : FunctionTraits {
  /// The text that `toString` gives.
  uint32_t start;
  uint32_t end;
  uint32_t parametersStart;
  /// Where a function expression's own name is; zero if it has none.
  uint32_t selfNamePosition;
  /// Without a rest parameter.
  uint32_t parameterCount;
  /// The `length` property.
  uint32_t length;
  /// How many names it assigns on `this`.
  uint32_t expectedFields;
};

/// Two bits that scope analysis found out about a variable, or one that it decided about a function.
using Finding = uint8_t;

/// Appends a record and returns its offset.
uint32_t writeFunctionRecord(std::vector<uint8_t>& records, const FunctionHeader& header,
                             std::span<const uint32_t> innerRecords, std::span<const Finding> findings);

class FunctionRecordReader {
 public:
  FunctionRecordReader() = default;
  FunctionRecordReader(const uint8_t* records, uint32_t offset);

  const FunctionHeader& header() const { return header_; }
  bool hasInnerRecord() const { return innerCount_ > 0; }
  uint32_t nextInnerRecord();
  Finding nextFinding();

 private:
  FunctionHeader header_{};
  uint32_t offset_ = 0;
  const uint8_t* cursor_ = nullptr;
  const uint8_t* findings_ = nullptr;
  uint32_t findingCount_ = 0;
  uint32_t findingIndex_ = 0;
  uint32_t innerCount_ = 0;
};

}  // namespace jsnap::parser

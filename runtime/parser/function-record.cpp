#include "runtime/parser/function-record.h"

#include "runtime/base/varint.h"

namespace jsnap::parser {
namespace {

constexpr uint32_t kFindingsPerByte = 4;

uint32_t packTraits(const FunctionTraits& traits) {
  return static_cast<uint32_t>(traits.form) | traits.hasSimpleParameters << 4 | traits.isAsync << 5 |
         traits.isGenerator << 6 | traits.permissions << 7 | traits.hasRestParameter << 13 |
         traits.usesHomeObject << 14 | traits.usesArguments << 15;
}

FunctionTraits unpackTraits(uint32_t bits) {
  auto bit = [bits](int index) { return (bits >> index & 1) != 0; };
  return {.form = static_cast<FunctionForm>(bits & 15),
          .permissions = static_cast<Permissions>(bits >> 7 & 63),
          .isAsync = bit(5),
          .isGenerator = bit(6),
          .hasSimpleParameters = bit(4),
          .hasRestParameter = bit(13),
          .usesHomeObject = bit(14),
          .usesArguments = bit(15)};
}

}  // namespace

uint32_t writeFunctionRecord(std::vector<uint8_t>& records, const FunctionHeader& header,
                             std::span<const uint32_t> innerRecords, std::span<const Finding> findings) {
  const auto offset = static_cast<uint32_t>(records.size());
  while (!findings.empty() && findings.back() == 0) findings = findings.first(findings.size() - 1);
  for (uint32_t number :
       {packTraits(header), header.start, header.end - header.start, header.parametersStart - header.start,
        header.selfNamePosition ? header.selfNamePosition - header.start : 0, header.parameterCount, header.length,
        header.expectedFields, static_cast<uint32_t>(innerRecords.size()), static_cast<uint32_t>(findings.size())}) {
    appendVarint(records, number);
  }
  for (size_t i = 0; i < findings.size(); i++) {
    if (i % kFindingsPerByte == 0) records.push_back(0);
    records.back() |= findings[i] << (i % kFindingsPerByte * 2);
  }
  for (uint32_t inner : innerRecords) appendVarint(records, offset - inner);
  return offset;
}

FunctionRecordReader::FunctionRecordReader(const uint8_t* records, uint32_t offset)
    : offset_(offset), cursor_(records + offset) {
  static_cast<FunctionTraits&>(header_) = unpackTraits(readVarint(cursor_));
  header_.start = readVarint(cursor_);
  header_.end = header_.start + readVarint(cursor_);
  header_.parametersStart = header_.start + readVarint(cursor_);
  if (uint32_t distance = readVarint(cursor_)) header_.selfNamePosition = header_.start + distance;
  header_.parameterCount = readVarint(cursor_);
  header_.length = readVarint(cursor_);
  header_.expectedFields = readVarint(cursor_);
  innerCount_ = readVarint(cursor_);
  findingCount_ = readVarint(cursor_);
  findings_ = cursor_;
  cursor_ += (findingCount_ + kFindingsPerByte - 1) / kFindingsPerByte;
}

uint32_t FunctionRecordReader::nextInnerRecord() {
  innerCount_--;
  return offset_ - readVarint(cursor_);
}

Finding FunctionRecordReader::nextFinding() {
  if (findingIndex_ == findingCount_) return 0;
  uint32_t index = findingIndex_++;
  return findings_[index / kFindingsPerByte] >> (index % kFindingsPerByte * 2) & 3;
}

}  // namespace jsnap::parser

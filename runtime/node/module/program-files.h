// What the loaders ask about the files that the running snapshot embeds. snapshot/sources.h answers.
#pragma once

#include <cstdint>
#include <string>

namespace jsnap {

/// Any thread may ask.
class ProgramFiles {
 public:
  virtual ~ProgramFiles() = default;

  virtual bool isSealed() const = 0;
  /// Of a path relative to the snapshot; with the sealed prefix, if it is sealed.
  virtual std::string absolutePath(std::string_view relative) const = 0;
  /// Whether this entry of the snapshot's tree says what the disk does, or did when first asked.
  virtual bool holds(uint32_t entry, bool anew) = 0;
  virtual bool hasContent(uint32_t entry, std::string_view bytes) const = 0;
  virtual size_t sizeOf(uint32_t entry) const = 0;
  /// process.argv[1].
  virtual std::string scriptArgument() const = 0;
  /// Where a child that runs jsrun finds this snapshot, or nothing.
  virtual std::string pathForChildren() const = 0;
};
constinit inline ProgramFiles* programFiles = nullptr;

/// Tells a child that runs jsrun of its parent's snapshot. The child removes it.
inline constexpr const char* kParentSnapshotVariable = "JSNAP_PARENT_SNAPSHOT";

/// Names the file to which a training run's children add their profiles.
inline constexpr const char* kProfileVariable = "JSNAP_PROFILE_FILE";

enum class FileUse : char { Module = 'm', Package = 'p', Read = 'r' };
/// In a training run: gets each file that is used, as its use, its absolute path and a zero byte.
constinit inline int fileUseLog = -1;
/// Names that file for a training run and its children.
inline constexpr const char* kFileUseLogVariable = "JSNAP_FILE_USES";
/// Is told of the same, in any run.
constinit inline void (*fileUseHook)(FileUse use, const std::string& path) = nullptr;
void recordFileUse(FileUse use, const std::string& path);

}  // namespace jsnap

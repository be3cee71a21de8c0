// Keeps the fuzz targets working, and holds the inputs that once broke the parsers.
#include "tests/parser-fuzz/targets.h"

#include <gtest/gtest.h>

#include <cstring>
#include <random>

#include "schema/snapshot_generated.h"
#include "snapshot/base-snapshot.h"
#include "snapshot/file-header.h"
#include "snapshot/files.h"
#include "snapshot/profile.h"
#include "tests/parser-fuzz/snapshot-bytes.h"

namespace jsnap::fuzz {
namespace {

using namespace std::string_literals;

class FuzzTargets : public testing::Test {
 protected:
  static void SetUpTestSuite() { startFromBaseSnapshot(); }
};

std::string oldSnapshot() { return readWholeFile(SOURCE_ROOT "/tests/js/snapshot/fixtures/version-1.jsnap"); }

TEST_F(FuzzTargets, CompileJavaScriptForEachGoal) {
  for (char goal = 0; goal < kGoalCount; goal++) {
    for (const char mode : {goal, static_cast<char>(goal | kWide)}) {
      EXPECT_TRUE(javaScript(mode + "\nclass A { #x = () => { try { for (;;) f(this.#x); } finally {} } }"s));
      EXPECT_FALSE(javaScript(mode + "\nfunction f() { let a, a; }"s));
      EXPECT_EQ(javaScript(mode + "\nexport default 1"s), goal == kModule);
    }
  }
}

TEST_F(FuzzTargets, StripTypeScript) {
  EXPECT_TRUE(typeScript("const f = async <T,\nU>(a?: T): U => a! as U;"));
  EXPECT_FALSE(typeScript("enum A {}"));
  EXPECT_FALSE(typeScript("let a: " + std::string(1 << 20, '(')));
}

TEST_F(FuzzTargets, MatchRegExps) {
  for (const char mode : {char{0}, kWide, kMachineCode}) {
    EXPECT_TRUE(regExp("\0"s + mode + "(a|b)+\\1(?<=b)\0xabb"s));
    EXPECT_TRUE(regExp("\0"s + mode + "(a*)*b\0"s + std::string(48, 'a')));
    EXPECT_FALSE(regExp("\0"s + mode + "(a"));
  }
}

TEST_F(FuzzTargets, ParseJson) {
  EXPECT_TRUE(json(R"({"a": [1.5, "\u00e9", null], "0": {}, "a": 1e999})"));
  EXPECT_TRUE(json(R"({"__proto__": [-0, 9007199254740993]})"));
  EXPECT_FALSE(json("[1,]"));
}

TEST_F(FuzzTargets, CompileWebAssembly) {
  // (func (result i32) i32.const 7)
  const std::string module = "\0asm\1\0\0\0\1\5\1\x60\0\1\x7f\3\2\1\0\x0a\6\1\4\0\x41\7\x0b"s;
  EXPECT_TRUE(webAssembly(module));
  EXPECT_FALSE(webAssembly(module.substr(0, module.size() - 1)));
  EXPECT_FALSE(webAssembly(std::string(module).replace(module.size() - 3, 1, "\x42")));
}

std::string sampleProfile() {
  Profile sample;
  sample.build_id = 7;
  sample.atoms.push_back(toText(u"name"));
  sample.file_uses = {"ra.js", "rb.js"};
  for (const uint64_t code : {1, 2, 1}) {
    profile::FunctionT& function = *sample.functions.emplace_back(std::make_unique<profile::FunctionT>());
    function.code = code;
    function.hints.assign(sample.functions.size(), 1);
    function.entries.emplace_back(code, 0, 0, sample.functions.size(), 0, 1, 0);
  }
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(profile::Profile::Pack(builder, &sample));
  return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

TEST_F(FuzzTargets, ReadOrRefuseDamagedProfiles) {
  constexpr int kTries = 5000;
  const std::string good = sampleProfile();
  EXPECT_TRUE(storedProfile(good));
  EXPECT_FALSE(storedProfile(""));
  std::mt19937 random(good.size());
  int accepted = 0;
  for (int attempt = 0; attempt < kTries; attempt++) {
    std::string damaged = good;
    for (int count = attempt % 3; count >= 0; count--) damaged[random() % damaged.size()] = static_cast<char>(random());
    accepted += storedProfile(damaged);
  }
  EXPECT_GT(accepted, kTries / 10);
  EXPECT_LT(accepted, kTries * 9 / 10);
}

TEST_F(FuzzTargets, ReadSnapshots) {
  EXPECT_TRUE(snapshot(oldSnapshot()));
  EXPECT_FALSE(snapshot(oldSnapshot().substr(0, 500)));
  const std::string manifest = R"({"requirePreloads": [], "importPreloads": [], "files": [
      {"path": "a.js", "format": "commonjs", "isModule": true, "requires": [], "imports": []}]})";
  EXPECT_TRUE(snapshot(manifest + "\0exports.a = 1;"s));
  EXPECT_FALSE(snapshot(manifest + "\0exports.a = ;"s));
}

TEST_F(FuzzTargets, RefuseADirectoryThatIsWrongDespiteItsChecksum) {
  const std::string good = oldSnapshot();
  const format::Directory& directory = *format::GetDirectory(&good[sizeof(FileHeader)]);
  const auto replaced = [&]<class T>(const T* part, T value) {
    std::string bad = good;
    std::memcpy(&bad[reinterpret_cast<const char*>(part) - good.data()], &value, sizeof value);
    return bad;
  };
  const format::Blob* manifest = directory.manifest();
  EXPECT_FALSE(snapshot(replaced(reinterpret_cast<const uint32_t*>(&good[sizeof(FileHeader)]), 1U << 30)));
  EXPECT_FALSE(snapshot(replaced(manifest, format::Blob(0, 1))));
  EXPECT_FALSE(snapshot(replaced(manifest, format::Blob(manifest->position(), UINT32_MAX))));
  EXPECT_FALSE(snapshot(replaced(manifest, format::Blob(manifest->position(), 1 << 20))));
  const format::Extent* chunk = directory.chunks()->Get(directory.chunks()->size() - 1);
  for (const uint64_t offset : {uint64_t{good.size()}, uint64_t{1} << 40, UINT64_MAX}) {
    const format::Extent outside(offset, 0, chunk->position(), chunk->size(), chunk->stored_size());
    EXPECT_FALSE(snapshot(replaced(chunk, outside)));
  }
}

}  // namespace
}  // namespace jsnap::fuzz

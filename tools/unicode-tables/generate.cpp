// Writes the C++ file that defines runtime/base/unicode-tables.h, from the installed ICU.
#include <unicode/uchar.h>
#include <unicode/uset.h>
#include <unicode/ustring.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

#include "runtime/base/unicode.h"

namespace {

/// The binary properties that ECMAScript allows in \p{...}, but for its own ASCII, Any and Assigned.
constexpr const char* kBinaryProperties[] = {"AHex",
                                             "Alpha",
                                             "Bidi_C",
                                             "Bidi_M",
                                             "CI",
                                             "Cased",
                                             "CWCF",
                                             "CWCM",
                                             "CWL",
                                             "CWKCF",
                                             "CWT",
                                             "CWU",
                                             "Dash",
                                             "DI",
                                             "Dep",
                                             "Dia",
                                             "Emoji",
                                             "EComp",
                                             "EMod",
                                             "EBase",
                                             "EPres",
                                             "ExtPict",
                                             "Ext",
                                             "Gr_Base",
                                             "Gr_Ext",
                                             "Hex",
                                             "IDSB",
                                             "IDST",
                                             "IDC",
                                             "IDS",
                                             "Ideo",
                                             "Join_C",
                                             "LOE",
                                             "Lower",
                                             "Math",
                                             "NChar",
                                             "Pat_Syn",
                                             "Pat_WS",
                                             "QMark",
                                             "Radical",
                                             "RI",
                                             "STerm",
                                             "SD",
                                             "Term",
                                             "UIdeo",
                                             "Upper",
                                             "VS",
                                             "WSpace",
                                             "XIDC",
                                             "XIDS",
                                             "Basic_Emoji",
                                             "Emoji_Keycap_Sequence",
                                             "RGI_Emoji_Modifier_Sequence",
                                             "RGI_Emoji_Flag_Sequence",
                                             "RGI_Emoji_Tag_Sequence",
                                             "RGI_Emoji_ZWJ_Sequence",
                                             "RGI_Emoji"};
/// ICU's name choices are the short name, the long name and then further aliases.
constexpr int kNameChoices = 4;

struct Table {
  std::string rows;
  size_t size = 0;

  void add(const std::string& row) {
    rows += row + ",\n";
    size++;
  }
  void print(const char* type, const char* name) const {
    std::printf("std::span<const %s> %s() {\nstatic constexpr %s rows[] = {\n%s};\nreturn rows;\n}\n", type, name, type,
                rows.c_str());
  }
};

std::string number(size_t value) { return std::to_string(value); }

void require(UErrorCode status, const std::string& what) {
  if (U_SUCCESS(status)) return;
  std::fprintf(stderr, "ICU cannot give %s: %s\n", what.c_str(), u_errorName(status));
  std::exit(1);
}

/// Appends the members of the set that ICU calls [:property:].
void addMembers(const std::string& property, Table& ranges, Table& strings) {
  const std::string ascii = "[:" + property + ":]";
  const std::u16string pattern(ascii.begin(), ascii.end());
  UErrorCode status = U_ZERO_ERROR;
  USet* set = uset_openPattern(pattern.c_str(), -1, &status);
  require(status, property);
  for (int item = 0; item < uset_getItemCount(set); item++) {
    UChar32 first = 0;
    UChar32 last = 0;
    char16_t units[64];
    const int length = uset_getItem(set, item, &first, &last, units, std::size(units), &status);
    require(status, property);
    if (length == 0) {
      ranges.add("{" + number(first) + "," + number(last) + "}");
      continue;
    }
    const std::u16string_view text(units, length);
    for (size_t i = 0; i < text.size(); i += jsnap::codeUnitCount(jsnap::codePointAt(text, i))) {
      strings.add(number(jsnap::codePointAt(text, i)));
    }
    strings.add("0");
  }
  uset_close(set);
}

class Properties {
 public:
  void add(const std::string& property, const std::vector<std::string>& names) {
    const size_t firstRange = ranges_.size;
    const size_t firstUnit = strings_.size;
    addMembers(property, ranges_, strings_);
    if (ranges_.size == firstRange && strings_.size == firstUnit) return;  // ICU names scripts that Unicode lacks.
    for (const std::string& name : names) {
      rows_[name] = number(firstRange) + "," + number(ranges_.size - firstRange) + "," + number(firstUnit) + "," +
                    number(strings_.size - firstUnit);
    }
  }

  void addBinary(const char* name) {
    std::vector<std::string> names;
    for (int choice = 0; choice < kNameChoices; choice++) {
      if (const char* alias = u_getPropertyName(u_getPropertyEnum(name), static_cast<UPropertyNameChoice>(choice))) {
        names.emplace_back(alias);
      }
    }
    add(name, names);
  }

  void addValue(const std::string& prefix, UProperty property, int value) {
    std::vector<std::string> names;
    for (int choice = 0; choice < kNameChoices; choice++) {
      if (const char* alias = u_getPropertyValueName(property, value, static_cast<UPropertyNameChoice>(choice))) {
        names.push_back(prefix + alias);
      }
    }
    if (!names.empty()) add(names[0], names);
  }

  void print() const {
    Table table;
    for (const auto& [name, fields] : rows_) table.add(("{\"" + name).append("\",").append(fields).append("}"));
    table.print("PropertyRow", "propertyRows");
    ranges_.print("Range", "propertyRanges");
    strings_.print("char32_t", "propertyStrings");
  }

 private:
  std::map<std::string, std::string> rows_;
  Table ranges_;
  Table strings_;
};

void printProperties() {
  Properties properties;
  for (const char* name : {"ASCII", "Any", "Assigned"}) properties.add(name, {name});
  for (const char* name : kBinaryProperties) properties.addBinary(name);
  for (int category = 0; category <= u_getIntPropertyMaxValue(UCHAR_GENERAL_CATEGORY); category++) {
    properties.addValue("gc=", UCHAR_GENERAL_CATEGORY_MASK, static_cast<int>(U_MASK(category)));
  }
  for (const uint32_t group :
       {U_GC_C_MASK, U_GC_L_MASK, U_GC_LC_MASK, U_GC_M_MASK, U_GC_N_MASK, U_GC_P_MASK, U_GC_S_MASK, U_GC_Z_MASK}) {
    properties.addValue("gc=", UCHAR_GENERAL_CATEGORY_MASK, static_cast<int>(group));
  }
  for (int script = 0; script <= u_getIntPropertyMaxValue(UCHAR_SCRIPT); script++) {
    properties.addValue("sc=", UCHAR_SCRIPT, script);
    properties.addValue("scx=", UCHAR_SCRIPT, script);
  }
  properties.print();
}

void printRanges(const char* property, const char* name) {
  Table ranges;
  Table strings;
  addMembers(property, ranges, strings);
  ranges.print("Range", name);
}

using CaseConversion = decltype(&u_strToUpper);

std::u16string convert(CaseConversion conversion, char32_t c) {
  std::u16string from;
  jsnap::appendCodePoint(from, c);
  char16_t to[3];
  UErrorCode status = U_ZERO_ERROR;
  const int length = conversion(to, std::size(to), from.data(), static_cast<int>(from.size()), "", &status);
  require(status, "the case of " + number(c));
  return {to, static_cast<size_t>(length)};
}

void printMappings(CaseConversion conversion, const char* name) {
  Table table;
  for (char32_t c = 1; c <= jsnap::kMaxCodePoint; c++) {
    if (!u_hasBinaryProperty(static_cast<UChar32>(c), UCHAR_CHANGES_WHEN_CASEMAPPED)) continue;
    const std::u16string to = convert(conversion, c);
    if (to.size() == jsnap::codeUnitCount(c) && jsnap::codePointAt(to, 0) == c) continue;
    std::string row = "{" + number(c) + ",{";
    for (const char16_t unit : to) row += number(unit) + ",";
    table.add(row + "}}");
  }
  table.print("CaseMapping", name);
}

char32_t fold(char32_t c) { return u_foldCase(static_cast<UChar32>(c), U_FOLD_CASE_DEFAULT); }

/// The specification's Canonicalize for a regexp without the u or v flag.
char32_t upperCaseUnit(char32_t c) {
  if (c > 0xFFFF) return c;
  const std::u16string upper = convert(u_strToUpper, c);
  return upper.size() != 1 || (c >= 0x80 && upper[0] < 0x80) ? c : upper[0];
}

void printLinks(char32_t (*canonicalize)(char32_t), const char* name) {
  std::map<char32_t, char32_t> next;
  for (char32_t c = 0; c <= jsnap::kMaxCodePoint; c++) {
    const char32_t canonical = canonicalize(c);
    if (canonical == c) continue;
    next.try_emplace(canonical, canonical);
    next[c] = next[canonical];
    next[canonical] = c;
  }
  Table table;
  for (const auto [from, to] : next) table.add("{" + number(from) + "," + number(to) + "}");
  table.print("CaseLink", name);
}

}  // namespace

int main() {
  std::puts("#include \"runtime/base/unicode-tables.h\"\nnamespace jsnap::unicode {");
  printProperties();
  printRanges("ID_Start", "idStartRanges");
  printRanges("ID_Continue", "idContinueRanges");
  printRanges("Cased", "casedRanges");
  printRanges("Case_Ignorable", "caseIgnorableRanges");
  printLinks(fold, "foldingLinks");
  printLinks(upperCaseUnit, "upperCasingLinks");
  printMappings(u_strToLower, "lowerCaseMappings");
  printMappings(u_strToUpper, "upperCaseMappings");
  std::puts("}");
  return std::fflush(stdout) == 0 ? 0 : 1;
}

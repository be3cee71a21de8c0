// The user and the groups of the process.
#include <grp.h>
#include <pwd.h>
#include <unistd.h>

#include <vector>

#include "runtime/node/base/system-calls.h"

namespace jsnap {

SYSTEM_NATIVE(getuid) { return Value::number(getuid()); }
SYSTEM_NATIVE(geteuid) { return Value::number(geteuid()); }
SYSTEM_NATIVE(getgid) { return Value::number(getgid()); }
SYSTEM_NATIVE(getegid) { return Value::number(getegid()); }
SYSTEM_NATIVE(setuid) { return outcome(setuid(intOf(args[0]))); }
SYSTEM_NATIVE(seteuid) { return outcome(seteuid(intOf(args[0]))); }
SYSTEM_NATIVE(setgid) { return outcome(setgid(intOf(args[0]))); }
SYSTEM_NATIVE(setegid) { return outcome(setegid(intOf(args[0]))); }

SYSTEM_NATIVE(getgroups) {
  std::vector<gid_t> groups(getgroups(0, nullptr));
  groups.resize(std::max(0, getgroups(static_cast<int>(groups.size()), groups.data())));
  Array* array = Array::create();
  for (const gid_t group : groups) appendElement(array, Value::number(group));
  return array;
}

SYSTEM_NATIVE(setgroups) {
  std::vector<gid_t> groups;
  for (const Value group : args[0].asObject()->elements->span()) groups.push_back(intOf(group));
  return outcome(setgroups(groups.size(), groups.data()));
}

/// (user's name or number, group's number)
SYSTEM_NATIVE(initgroups) {
  if (args[0].isString()) return outcome(initgroups(textOf(args[0]).c_str(), intOf(args[1])));
  const passwd* user = getpwuid(intOf(args[0]));
  return user != nullptr ? outcome(initgroups(user->pw_name, intOf(args[1]))) : Value::int32(-ENOENT);
}

/// (name, isGroup): the number, or undefined.
SYSTEM_NATIVE(identityNamed) {
  if (args[1].isTrue()) {
    const group* found = getgrnam(textOf(args[0]).c_str());
    return found != nullptr ? Value::number(found->gr_gid) : Value::undefined();
  }
  const passwd* found = getpwnam(textOf(args[0]).c_str());
  return found != nullptr ? Value::number(found->pw_uid) : Value::undefined();
}

}  // namespace jsnap

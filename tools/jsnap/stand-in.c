// An npm package can hold no link. This stands in for one, as bin/jsnap and as lib/jsnap/node: it starts jsrun under its
// own path, which tells jsrun its role.
#include <err.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int count, char** words) {
  static char own[PATH_MAX];
  static char engine[PATH_MAX + sizeof "/../../bin/jsrun"];
  if (count == 0 || readlink("/proc/self/exe", own, sizeof own - 1) < 0) err(1, "cannot find jsrun");
  const char* name = strrchr(own, '/');
  snprintf(engine, sizeof engine, "%.*s%s", (int)(name - own), own,
           strcmp(name, "/node") == 0 ? "/../../bin/jsrun" : "/jsrun");
  words[0] = own;
  execv(engine, words);
  err(1, "cannot run %s", engine);
}

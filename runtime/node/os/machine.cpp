// Facts of the machine and the user, for the os module.
#include <pwd.h>
#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>
#include <uv.h>

#include <algorithm>
#include <cmath>

#include "runtime/node/base/system-calls.h"
#include "runtime/node/os/container.h"

namespace jsnap {

SYSTEM_NATIVE(uname) {
  utsname names{};
  uname(&names);
  return arrayOf({String::fromUtf8(names.nodename), String::fromUtf8(names.release), String::fromUtf8(names.version)});
}

/// The machine's total and free memory; then the process's limit or zero, and what it can still take.
SYSTEM_NATIVE(memory) {
  const uint64_t free = uv_get_free_memory();
  const auto [limit, used] = memoryLimit().value_or(MemoryLimit{});
  return arrayOf({Value::number(uv_get_total_memory()), Value::number(free), Value::number(limit),
                  Value::number(limit == 0 ? free : std::min(free, limit - std::min(limit, used)))});
}

SYSTEM_NATIVE(parallelism) {
  const double processors = uv_available_parallelism();
  return Value::number(std::clamp(std::floor(processorQuota().value_or(processors)), 1.0, processors));
}

SYSTEM_NATIVE(machineUptime) {
  double seconds = 0;
  uv_uptime(&seconds);
  return Value::number(seconds);
}

SYSTEM_NATIVE(loadAverages) {
  double loads[3];
  uv_loadavg(loads);
  return arrayOf({Value::number(loads[0]), Value::number(loads[1]), Value::number(loads[2])});
}

SYSTEM_NATIVE(processors) {
  uv_cpu_info_t* found = nullptr;
  int count = 0;
  Array* processors = Array::create();
  if (uv_cpu_info(&found, &count) != 0) return processors;
  for (const uv_cpu_info_t& processor : std::span(found, count)) {
    const auto& times = processor.cpu_times;
    appendElement(processors, arrayOf({String::fromUtf8(processor.model), Value::number(processor.speed),
                                       Value::number(times.user), Value::number(times.nice), Value::number(times.sys),
                                       Value::number(times.idle), Value::number(times.irq)}));
  }
  uv_free_cpu_info(found, count);
  return processors;
}

SYSTEM_NATIVE(user) {
  errno = ENOENT;  // An unknown user leaves it alone.
  const passwd* user = getpwuid(geteuid());
  if (user == nullptr) return Value::int32(errno != 0 ? -errno : -ENOENT);
  return arrayOf({Value::number(user->pw_uid), Value::number(user->pw_gid), String::fromUtf8(user->pw_name),
                  String::fromUtf8(user->pw_dir), String::fromUtf8(user->pw_shell)});
}

/// A priority can be negative, so it comes in an array.
SYSTEM_NATIVE(priority) {
  int priority = 0;
  if (const int error = uv_os_getpriority(intOf(args[0]), &priority)) return Value::int32(error);
  return arrayOf({Value::int32(priority)});
}

SYSTEM_NATIVE(setPriority) { return Value::int32(uv_os_setpriority(intOf(args[0]), intOf(args[1]))); }

/// For each address: the interface, address, mask, hardware address, whether it is internal, and its IPv6 scope.
SYSTEM_NATIVE(networkAddresses) {
  uv_interface_address_t* found = nullptr;
  int count = 0;
  if (const int error = uv_interface_addresses(&found, &count)) return Value::int32(error);
  const auto format = [](const auto& address) {
    char text[INET6_ADDRSTRLEN] = "";
    uv_ip_name(reinterpret_cast<const sockaddr*>(&address), text, sizeof text);
    return String::fromLatin1(text);
  };
  Array* addresses = Array::create();
  for (const uv_interface_address_t& entry : std::span(found, count)) {
    const sockaddr_in6& wide = entry.address.address6;
    appendElement(
        addresses,
        arrayOf({String::fromUtf8(entry.name), format(entry.address), format(entry.netmask),
                 String::fromLatin1({entry.phys_addr, sizeof entry.phys_addr}), Value::boolean(entry.is_internal != 0),
                 wide.sin6_family == AF_INET6 ? Value::number(wide.sin6_scope_id) : Value::undefined()}));
  }
  uv_free_interface_addresses(found, count);
  return addresses;
}

}  // namespace jsnap

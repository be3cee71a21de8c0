#include "tools/jsrun/node-options.h"

#include <span>

namespace jsnap {
namespace {

// A name that takes a value ends in "=". One that ends in "*" stands for all that start so. The first match counts.
// clang-format off
constexpr std::string_view kApplied[] = {
    "--conditions=",
    "--disable-warning=",
    "--dns-result-order=", "--experimental-eventsource", "--insecure-http-parser", "--max-http-header-size=", "--network-family-autoselection-attempt-timeout=", "--no-network-family-autoselection", "--use-env-proxy", "--no-use-env-proxy",
    "--env-file=",
    "--env-file-if-exists=",
    "--experimental-import-meta-resolve", "--experimental-loader=", "--loader=", "--experimental-vm-modules",
    "--no-experimental-require-module", "--no-require-module", "--no-experimental-strip-types", "--no-strip-types",
    "--preserve-symlinks-main",
    "--experimental-test-isolation=", "--experimental-test-module-mocks", "--experimental-test-tag-filter=",
    "--expose-gc",
    "--input-type=",
    "--no-deprecation",
    "--no-warnings",
    "--pending-deprecation",
    "--preserve-symlinks",
    "--redirect-warnings=",
    "--stack-trace-limit=",
    "--test", "--test-concurrency=", "--test-force-exit", "--test-global-setup=", "--test-isolation=",
    "--test-name-pattern=", "--test-only", "--test-random-seed=", "--test-randomize", "--test-reporter=",
    "--test-reporter-destination=", "--test-rerun-failures=", "--test-shard=", "--test-skip-pattern=",
    "--test-timeout=", "--test-update-snapshots",
    "--throw-deprecation",
    "--title=",
    "--tls-cipher-list=", "--tls-keylog=", "--tls-max-v1.2", "--tls-max-v1.3", "--tls-min-v1.0", "--tls-min-v1.1",
    "--tls-min-v1.2", "--tls-min-v1.3", "--trace-tls",
    "--use-bundled-ca", "--use-openssl-ca", "--use-system-ca", "--no-use-system-ca", "--no-use-openssl-ca",
    "--trace-deprecation",
    "--trace-warnings",
    "--unhandled-rejections=",
};

constexpr std::string_view kHarmless[] = {
    // They tune V8 or the process.
    "--always-sparkplug", "--disable-sigusr1", "--disable-wasm-trap-handler", "--gc-global", "--gc-interval=",
    "--initial-heap-size=", "--initial-old-space-size=", "--interpreted-frames-native-stack", "--lazy", "--maglev",
    "--max-heap-size=", "--max-lazy", "--max-old-space-size-percentage=", "--max-semi-space-size=",
    "--min-semi-space-size=", "--no-compilation-cache", "--no-concurrent-*", "--no-flush-bytecode",
    "--no-force-async-hooks-checks", "--no-lazy", "--no-liftoff", "--no-maglev", "--no-node-snapshot", "--no-sparkplug",
    "--nolazy", "--optimize-for-size", "--single-threaded", "--single-threaded-gc", "--sparkplug", "--stack-size=",
    "--use-largepages=", "--v8-pool-size=",
    // They ask for what Node 26 does anyway.
    "--async-stack-traces", "--deprecation", "--experimental-abortcontroller", "--experimental-detect-module",
    "--experimental-fetch", "--experimental-global-*", "--experimental-json-modules", "--experimental-modules",
    "--experimental-repl-await", "--experimental-report", "--experimental-require-module",
    "--experimental-specifier-resolution=", "--experimental-sqlite", "--experimental-strip-types",
    "--experimental-top-level-await", "--experimental-wasi-unstable-preview1", "--experimental-wasm-modules",
    "--experimental-websocket", "--experimental-worker", "--force-node-api-uncaught-exceptions-policy", "--harmony",
    "--http-parser=", "--napi-modules",
    "--require-module", "--strip-types", "--warnings",
    // What they turn on is always on here.
    "--zero-fill-buffers",
    // They only add to the report of a failure.
    "--experimental-print-required-tla", "--no-extra-info-on-fatal-exception", "--trace-uncaught",
};

constexpr std::string_view kHandedOver[] = {
    "--allow-fs-read=", "--allow-fs-write=", "--build-sea=", "--cpu-prof-dir=", "--debug-port=", "--diagnostic-dir=",
    "--disable-proto=", "--experimental-package-map=",
    "--heap-prof-dir=", "--heap-prof-interval=", "--heap-prof-name=", "--heapsnapshot-near-heap-limit=",
    "--heapsnapshot-signal=", "--icu-data-dir=", "--inspect-port=", "--inspect-publish-uid=",
    "--localstorage-file=",
    "--openssl-config=", "--process-timeout=", "--report-dir=", "--report-directory=",
    "--report-filename=", "--report-signal=", "--run=", "--secure-heap=", "--secure-heap-min=", "--snapshot-blob=",
    "--trace-event-categories=", "--trace-event-file-pattern=",
    "--test-coverage-branches=", "--test-coverage-exclude=", "--test-coverage-functions=", "--test-coverage-include=",
    "--test-coverage-lines=", "--watch-kill-signal=", "--watch-path=",
    "--abort-on-uncaught-exception", "--allow-*", "--bench*", "--build-snapshot*", "--check", "--completion-bash",
    "--disallow-code-generation-from-strings", "--enable-*", "--entry-url", "--experimental-*", "--expose-*",
    "--force-*", "--frozen-intrinsics", "--harmony-*", "--heap-prof", "--inspect*",
    "--interactive", "--jitless", "--js-*", "--no-addons", "--no-async-*", "--no-experimental-*",
    "--no-global-search-paths",
    "--no-webstorage", "--openssl-*", "--perf-basic-prof*", "--perf-prof*", "--permission*",
    "--prof", "--prof-process", "--report-*", "--test*", "--trace-env*",
    "--trace-events-enabled", "--trace-exit", "--trace-promises", "--trace-require-module", "--trace-sigint",
    "--trace-sync-io", "--track-heap-objects", "--use-*", "--watch*", "--webstorage", "-c", "-i",
};
// clang-format on

}  // namespace

std::optional<NodeOption> findNodeOption(std::string_view name) {
  using enum NodeOption::Treatment;
  using List = std::pair<NodeOption::Treatment, std::span<const std::string_view>>;
  for (const auto& [treatment, rows] : {List{Applied, kApplied}, {Harmless, kHarmless}, {HandedOver, kHandedOver}}) {
    for (const std::string_view row : rows) {
      const std::string_view stem = row.substr(0, row.find_first_of("=*"));
      if (row.ends_with('*') ? name.starts_with(stem) : name == stem) return NodeOption{treatment, row.ends_with('=')};
    }
  }
  return std::nullopt;
}

}  // namespace jsnap

#include "tools/jsc-aot/comparison.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "tools/jsc-aot/summary.h"

namespace jsnap {
namespace {

template <class... Arguments>
std::string printed(const char* format, Arguments... arguments) {
  std::string text(std::snprintf(nullptr, 0, format, arguments...), '\0');
  std::snprintf(text.data(), text.size() + 1, format, arguments...);
  return text;
}

std::string bar(double fraction) {
  constexpr int kWidth = 24;
  constexpr const char* kEighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const long eighths = std::max(1L, std::lround(fraction * kWidth * 8));
  std::string text;
  for (long full = 0; full < eighths / 8; full++) text += "█";
  return text + kEighths[eighths % 8] + std::string(kWidth - (eighths + 7) / 8, ' ');
}

std::string escapeHtml(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    escaped += std::string_view("&<>\"'").find(letter) != std::string_view::npos ? printed("&#%d;", letter)
                                                                                 : std::string(1, letter);
  }
  return escaped;
}

std::string verdict(const Comparison& comparison, const Contender& contender) {
  if (!contender.sameOutput) return "prints something else";
  if (&contender == comparison.contenders.data()) return "";
  const double speedUp = comparison.speedUpOver(contender);
  return speedUp >= 1 ? printed("%.1fx slower", speedUp) : printed("%.1fx faster", 1 / speedUp);
}

constexpr const char* kStyle = R"(
:root { color-scheme: light dark }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.3rem; overflow-wrap: anywhere } h2 { font-size: 1.05rem; margin-top: 2rem }
table { border-collapse: collapse; width: 100% } th { text-align: left }
td, th { padding: .35rem .6rem; white-space: nowrap; font-variant-numeric: tabular-nums }
tr + tr { border-top: 1px solid #8884 } .plot { width: 55% }
svg { display: block; width: 100%; height: 22px; overflow: visible }
rect { fill: #8895a7 } .snapshot rect { fill: #1a9e6f } circle { fill: currentColor; opacity: .35 })";

std::string plot(double fraction, const std::string& marks = {}) {
  return printed(R"(<td class="plot"><svg><rect width="%.2f%%" height="22"/>%s</svg></td>)", 100 * fraction,
                 marks.c_str());
}

}  // namespace

double Contender::quantile(double fraction) const {
  const double place = fraction * static_cast<double>(milliseconds.size() - 1);
  const auto below = static_cast<size_t>(place);
  return std::lerp(milliseconds[below], milliseconds[std::min(below + 1, milliseconds.size() - 1)],
                   place - static_cast<double>(below));
}

double Comparison::slowestMedian() const {
  double slowest = 0;
  for (const Contender& contender : contenders) slowest = std::max(slowest, contender.median());
  return slowest;
}

std::string renderForTerminal(const Comparison& comparison, bool colour) {
  const auto barOf = [&](const Contender& contender, double milliseconds) {
    const std::string drawn = bar(std::min(1.0, milliseconds / comparison.slowestMedian()));
    if (!colour) return drawn;
    return (&contender == comparison.contenders.data() ? "\x1b[32m" : "\x1b[2m") + drawn + "\x1b[0m";
  };
  std::string text =
      comparison.title + "\n\n" +
      printed("%-40s %10s  %-13s %9s\n", formatCount(comparison.contenders[0].milliseconds.size(), "run").c_str(),
              "median", "middle half", "memory");
  for (const Contender& contender : comparison.contenders) {
    const std::string range = printed("%.1f-%.1f", contender.quantile(0.25), contender.quantile(0.75));
    text += printed("  %-13s %s %7.1f ms  %-13s %9s  %s", contender.name.c_str(),
                    barOf(contender, contender.median()).c_str(), contender.median(), range.c_str(),
                    formatBytes(contender.peakMemoryBytes).c_str(), verdict(comparison, contender).c_str());
    text.erase(text.find_last_not_of(' ') + 1).append("\n");
  }
  for (const Contender& contender : comparison.contenders) {
    if (!contender.phases.empty()) text += "\nWhere the " + contender.name + "'s time goes\n";
    for (const Phase& phase : contender.phases) {
      if (phase.milliseconds == 0) continue;
      text += printed("  %-13s %s %7.1f ms\n", phase.name, barOf(contender, phase.milliseconds).c_str(),
                      phase.milliseconds);
    }
  }
  return text;
}

std::string renderAsHtml(const Comparison& comparison) {
  const std::string title = escapeHtml(comparison.title);
  double longest = 0;
  for (const Contender& contender : comparison.contenders) longest = std::max(longest, contender.milliseconds.back());
  std::string page = printed(R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>%s</title><style>%s</style><h1>%s</h1>
<h2>The whole time</h2><p>A bar is the median, and each dot one run.</p>
<table><tr><th>Way<th><th>Median<th>Middle half<th>Memory<th>Against the snapshot
)",
                             title.c_str(), kStyle, title.c_str());
  for (const Contender& contender : comparison.contenders) {
    std::string dots;
    for (const double time : contender.milliseconds)
      dots += printed(R"(<circle cx="%.2f%%" cy="11" r="3"/>)", 100 * time / longest);
    page += printed("<tr class=\"%s\"><th>%s%s<td>%.1f ms<td>%.1f to %.1f<td>%s<td>%s\n", contender.name.c_str(),
                    contender.name.c_str(), plot(contender.median() / longest, dots).c_str(), contender.median(),
                    contender.quantile(0.25), contender.quantile(0.75), formatBytes(contender.peakMemoryBytes).c_str(),
                    verdict(comparison, contender).c_str());
  }
  page += "</table><h2>Where the time goes</h2><table>\n";
  for (const Contender& contender : comparison.contenders) {
    for (const Phase& phase : contender.phases) {
      page += printed("<tr class=\"%s\"><th>%s<td>%s%s<td>%.1f ms\n", contender.name.c_str(), contender.name.c_str(),
                      phase.name, plot(std::min(1.0, phase.milliseconds / longest)).c_str(), phase.milliseconds);
    }
  }
  return page + "</table></html>\n";
}

}  // namespace jsnap

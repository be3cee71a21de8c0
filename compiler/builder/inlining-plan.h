// Which calls get the budget for inlining. A graph is built in the order of the text, so the first attempt may spend
// it before the best calls are met. That attempt lists what it was offered, and a second takes only the most valuable.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <vector>

namespace jsnap::compiler {

class InliningPlan {
 public:
  struct Offer {
    float value;  // Calls saved for each byte.
    uint32_t size;
    bool fits;
  };

  /// `site` tells the call and its callers from others. A loop that is built again makes the same offers.
  bool admits(uint64_t site, Offer offer) {
    offers_.try_emplace(site, offer);
    return offer.fits && offer.value >= leastValue_ && !refused_.contains(site);
  }

  /// Makes this the plan for a second attempt, if a call went without that is much better than one that was inlined.
  bool improve(uint32_t budget) {
    constexpr float kMuchBetter = 2;
    std::vector<std::pair<uint64_t, Offer>> offers(offers_.begin(), offers_.end());
    std::ranges::sort(offers, std::greater(), [](const auto& entry) { return entry.second.value; });
    const auto missed = std::ranges::find_if(offers, [](const auto& entry) { return !entry.second.fits; });
    const auto isWaste = [&](const auto& entry) {
      return entry.second.fits && entry.second.value * kMuchBetter < missed->second.value;
    };
    if (std::none_of(missed, offers.end(), isWaste)) return false;
    // Some is left for what the calls that went without will offer.
    uint32_t spent = 0;
    for (const auto& [site, offer] : offers) {
      if (spent >= budget * 3 / 4) {
        refused_.insert(site);
      } else {
        leastValue_ = offer.value;
        spent += offer.size;
      }
    }
    return true;
  }

 private:
  std::map<uint64_t, Offer> offers_;
  std::set<uint64_t> refused_;
  float leastValue_ = 0;
};

}  // namespace jsnap::compiler

#include <cstring>
#include <utility>

#include "mc-backend/x64/fragments.h"

namespace jsnap::lir {
namespace {

struct Jump {
  Flags flags = Flags::Always;
  uint32_t target = kNone;
  uint32_t relay = kNone;  // An earlier unit whose conditional jump is the same as this one.
  uint8_t size = 0;
  bool isShort = true;
};

/// A fragment in its final place, with the conditional and the unconditional jump that follow it.
struct Unit {
  uint32_t fragment;
  uint32_t size;
  std::array<Jump, 2> jumps;
};

class Linker {
 public:
  explicit Linker(Fragments& code) : code_(code), fragments_(code.fragments) {}

  Linked run(std::span<const uint8_t> data) {
    threadJumps();
    copyLatches();
    rotateLoops();
    offsets_.resize(fragments_.size());
    findReachable();
    std::vector<uint32_t> order = straighten(sortBySection());
    chooseJumps(order);
    if (fragments_[order.back()].section == Section::Exits) {
      order = moveStubsIntoGaps(order);
      chooseJumps(order);
    }
    while (growJumps()) {
    }
    Linked linked{};
    writeCode(linked);
    linked.dataStart = codeSize_;
    if (!data.empty()) {
      linked.dataStart = alignUp(codeSize_, 8);
      while (linked.bytes.size() < linked.dataStart) encode(linked.bytes, opcode<"INT3">(), {});
      linked.bytes.insert(linked.bytes.end(), data.begin(), data.end());
    }
    patch(linked);
    uint32_t following = codeSize_;
    for (auto id = order.rbegin(); id != order.rend(); ++id) {
      if (!isReachable_[*id]) offsets_[*id] = following;
      following = offsets_[*id];
    }
    linked.offsets = std::move(offsets_);
    linked.isKept = std::move(isReachable_);
    return linked;
  }

 private:
  bool onlyJumps(uint32_t id) const {
    const Fragment& fragment = fragments_[id];
    return fragment.begin == fragment.end && fragment.taken == kNone && fragment.next != kNone;
  }

  void skipEmpty(uint32_t& target) {
    if (target == kNone) return;
    // The step limit ends an empty loop, and any of its fragments will do as the target.
    uint32_t last = target;
    for (size_t steps = 0; onlyJumps(last) && fragments_[last].next != last && steps < fragments_.size(); steps++) {
      last = fragments_[last].next;
    }
    for (uint32_t id = target; id != last;) id = std::exchange(fragments_[id].next, last);
    target = last;
  }

  void threadJumps() {
    for (uint32_t id : code_.order) {
      uint32_t taken = fragments_[id].taken;
      uint32_t next = fragments_[id].next;
      skipEmpty(taken);
      skipEmpty(next);
      fragments_[id].taken = taken == next ? kNone : taken;
      fragments_[id].next = next;
    }
    for (Reference& reference : code_.references) skipEmpty(reference.fragment);
    for (TableEntry& entry : code_.tableEntries) skipEmpty(entry.fragment);
  }

  /// A jump to a loop's last few bytes becomes a copy of them.
  void copyLatches() {
    constexpr uint32_t kLongestLatch = 4;
    std::vector<uint32_t> order;
    std::vector<bool> isEarlier(fragments_.size());
    const auto isHotJump = [](const Fragment& fragment) {
      return fragment.section == Section::Hot && fragment.taken == kNone && fragment.next != kNone;
    };
    for (uint32_t id : code_.order) {
      order.push_back(id);
      isEarlier[id] = true;
      if (!isHotJump(fragments_[id]) || isEarlier[fragments_[id].next]) continue;
      const Fragment latch = fragments_[fragments_[id].next];
      if (!isHotJump(latch) || latch.isMarked || latch.end - latch.begin > kLongestLatch || !isEarlier[latch.next])
        continue;
      order.push_back(fragments_[id].next = size32(fragments_));
      fragments_.push_back(latch);
    }
    code_.order = std::move(order);
  }

  /// A jump back to a short test becomes a copy of the test, so that a turn of the loop takes one jump less.
  void rotateLoops() {
    constexpr uint32_t kLongestTest = 12;
    std::vector<uint32_t> order;
    std::vector<bool> isEarlier(fragments_.size());
    for (uint32_t id : code_.order) {
      order.push_back(id);
      const Fragment last = fragments_[id];
      if (last.section == Section::Hot && last.next != kNone && isEarlier[last.next]) {
        Fragment test = fragments_[last.next];
        if (test.section == Section::Hot && test.taken != kNone && !test.isMarked &&
            test.end - test.begin <= kLongestTest) {
          std::swap(test.taken, test.next);
          test.flags = negate(test.flags);
          order.push_back(fragments_[id].next = size32(fragments_));
          fragments_.push_back(test);
        }
      }
      isEarlier[id] = true;
    }
    code_.order = std::move(order);
  }

  std::vector<uint32_t> sortBySection() const {
    std::vector<uint32_t> order;
    order.reserve(code_.order.size());
    for (Section section : {Section::Hot, Section::Cold, Section::Exits}) {
      for (uint32_t id : code_.order) {
        if (fragments_[id].section == section) order.push_back(id);
      }
    }
    return order;
  }

  /// A fragment that only one jump leads to goes in that jump's place, with what it falls through to.
  std::vector<uint32_t> straighten(std::span<const uint32_t> order) const {
    std::vector<uint32_t> following(fragments_.size(), kNone);
    for (size_t index = 1; index < order.size(); index++) following[order[index - 1]] = order[index];
    std::vector<uint32_t> result;
    result.reserve(order.size());
    std::vector<bool> isPlaced(fragments_.size());
    for (const uint32_t first : order) {
      for (uint32_t id = first; !isPlaced[id]; id = fragments_[id].next) {
        isPlaced[id] = true;
        result.push_back(id);
        const Fragment& fragment = fragments_[id];
        if (!isReachable_[id] || fragment.next == kNone || entries_[fragment.next] != 1 ||
            fragments_[fragment.next].section != fragment.section ||
            (fragment.taken != kNone && fragment.next != following[id]))
          break;
      }
    }
    return result;
  }

  void findReachable() {
    isReachable_.resize(fragments_.size());
    entries_.resize(fragments_.size());
    std::vector<uint32_t> found;
    auto reach = [&](uint32_t id) {
      if (id == kNone || entries_[id]++ != 0) return;
      isReachable_[id] = true;
      found.push_back(id);
    };
    reach(code_.order.front());
    for (const Reference& reference : code_.references) reach(reference.fragment);
    for (const TableEntry& entry : code_.tableEntries) reach(entry.fragment);
    for (size_t done = 0; done < found.size();) {
      const Fragment& fragment = fragments_[found[done++]];
      reach(fragment.taken);
      reach(fragment.next);
    }
    units_.reserve(found.size());
  }

  /// A return or an indirect jump that is hardly longer than a jump to it.
  bool isWorthCopying(uint32_t id) const {
    const Fragment& fragment = fragments_[id];
    return fragment.next == kNone && !fragment.isMarked && fragment.end - fragment.begin <= 3;
  }

  void chooseJumps(std::span<const uint32_t> order) {
    units_.clear();
    for (uint32_t id : order) {
      if (isReachable_[id]) units_.push_back({id, fragments_[id].end - fragments_[id].begin});
    }
    std::vector<uint32_t> lastJumpTo(fragments_.size(), kNone);
    for (uint32_t i = 0; i < units_.size(); i++) {
      Fragment& fragment = fragments_[units_[i].fragment];
      uint32_t following = i + 1 < units_.size() ? units_[i + 1].fragment : kNone;
      auto& [conditional, unconditional] = units_[i].jumps;
      if (fragment.taken != kNone) {
        bool nextIsColder = fragments_[fragment.next].section > fragments_[fragment.taken].section;
        if (fragment.taken == following || (fragment.next != following && nextIsColder)) {
          std::swap(fragment.taken, fragment.next);
          fragment.flags = negate(fragment.flags);
        }
        conditional = {fragment.flags, fragment.taken, kNone, relativeJump(fragment.flags, true).size};
        uint32_t earlier = std::exchange(lastJumpTo[fragment.taken], i);
        bool isRare = fragments_[fragment.taken].section > fragment.section;
        if (isRare && earlier != kNone && units_[earlier].jumps[0].flags == fragment.flags) conditional.relay = earlier;
      }
      if (fragment.next == kNone || fragment.next == following) continue;
      const Fragment& next = fragments_[fragment.next];
      uint8_t size = isWorthCopying(fragment.next) ? next.end - next.begin : relativeJump(Flags::Always, true).size;
      unconditional = {Flags::Always, fragment.next, kNone, size};
    }
  }

  /// A stub is no longer than what a short jump to it saves, so it goes where control does not fall through near one.
  std::vector<uint32_t> moveStubsIntoGaps(std::span<const uint32_t> order) {
    constexpr uint32_t kReach = 96;
    constexpr size_t kStubsInGap = 8;
    growJumps();
    std::vector<uint32_t> result;
    result.reserve(order.size());
    std::vector<bool> isPlaced(fragments_.size());
    auto endOf = [&](const Unit& unit) { return offsets_[unit.fragment] + unit.size; };
    auto unit = units_.begin();
    auto nearby = units_.begin();
    for (uint32_t id : order) {
      if (!isPlaced[id]) result.push_back(id);
      if (!isReachable_[id]) continue;
      const Unit& before = *unit++;
      bool fallsThrough = fragments_[id].next != kNone && before.jumps[1].target == kNone;
      if (fallsThrough || fragments_[id].section == Section::Exits) continue;
      size_t limit = result.size() + kStubsInGap;
      for (; nearby != units_.end() && endOf(*nearby) < endOf(before) + kReach && result.size() < limit; ++nearby) {
        uint32_t stub = nearby->jumps[0].target;
        if (stub == kNone || fragments_[stub].section != Section::Exits || isPlaced[stub]) continue;
        if (endOf(*nearby) + kReach < endOf(before)) continue;
        isPlaced[stub] = true;
        result.push_back(stub);
      }
    }
    return result;
  }

  bool isCopy(const Jump& jump) const { return jump.flags == Flags::Always && isWorthCopying(jump.target); }

  /// A short jump that cannot reach its target goes to its relay, where the flags still hold.
  int64_t displacementOf(const Jump& jump, uint32_t end) const {
    int64_t direct = int64_t{offsets_[jump.target]} - end;
    if (!jump.isShort || fitsInt8(direct) || jump.relay == kNone) return direct;
    const Unit& relay = units_[jump.relay];
    return int64_t{offsets_[relay.fragment]} + relay.size - end;
  }

  /// Lays the code out, and lengthens the short jumps that do not reach. Jumps only grow, so this settles.
  bool growJumps() {
    codeSize_ = 0;
    for (const Unit& unit : units_) {
      offsets_[unit.fragment] = codeSize_;
      codeSize_ += unit.size + unit.jumps[0].size + unit.jumps[1].size;
    }
    bool grew = false;
    for (Unit& unit : units_) {
      uint32_t end = offsets_[unit.fragment] + unit.size;
      for (Jump& jump : unit.jumps) {
        end += jump.size;
        if (jump.target == kNone || !jump.isShort || fitsInt8(displacementOf(jump, end)) || isCopy(jump)) continue;
        jump.isShort = false;
        jump.size = relativeJump(jump.flags, false).size;
        grew = true;
      }
    }
    return grew;
  }

  void writeCode(Linked& linked) const {
    linked.bytes.resize(codeSize_);
    uint32_t end = 0;
    auto write = [&](const uint8_t* bytes, uint32_t size) {
      std::copy_n(bytes, size, linked.bytes.data() + end);
      end += size;
    };
    for (const Unit& unit : units_) {
      const Fragment& fragment = fragments_[unit.fragment];
      write(code_.bytes.data() + fragment.begin, unit.size);
      for (const Jump& jump : unit.jumps) {
        if (jump.target == kNone) continue;
        if (isCopy(jump)) {
          write(code_.bytes.data() + fragments_[jump.target].begin, jump.size);
          continue;
        }
        const RelativeJump& form = relativeJump(jump.flags, jump.isShort);
        write(form.bytes.data(), form.size);
        int64_t displacement = displacementOf(jump, end);
        std::memcpy(&linked.bytes[end - form.displacementSize], &displacement, form.displacementSize);
      }
      if (fragment.section == Section::Hot) linked.hotSize = end;
    }
  }

  void patch(Linked& linked) const {
    auto store = [&](uint32_t at, uint32_t distance) { std::memcpy(&linked.bytes[at], &distance, sizeof distance); };
    for (const Reference& reference : code_.references) {
      if (!isReachable_[reference.end.fragment]) continue;
      uint32_t end = offsets_[reference.end.fragment] + reference.end.offset;
      bool isData = reference.fragment == kNone;
      store(end - 4, (isData ? linked.dataStart + reference.dataOffset : offsets_[reference.fragment]) - end);
    }
    for (const TableEntry& entry : code_.tableEntries) {
      uint32_t table = linked.dataStart + entry.tableOffset;
      store(table + 4 * entry.index, offsets_[entry.fragment] - table);
    }
  }

  Fragments& code_;
  std::vector<Fragment>& fragments_;
  std::vector<bool> isReachable_;
  std::vector<uint32_t> entries_;  // How many ways lead to each.
  std::vector<Unit> units_;
  std::vector<uint32_t> offsets_;
  uint32_t codeSize_ = 0;
};

}  // namespace

Linked link(Fragments& code, std::span<const uint8_t> data) { return Linker(code).run(data); }

}  // namespace jsnap::lir

#include "mc-backend/ir/function.h"
#include "mc-backend/x64/instruction-table.h"

namespace jsnap::lir {

void removeDeadCode(Function& function) {
  std::vector<uint32_t> readers(function.registerCount());
  auto count = [&](Reg reg) { readers[reg.id]++; };
  for (const Instruction& instruction : function.code) {
    function.forEachInput(instruction, count);
    function.forEachStateRegister(instruction, count);
  }
  // Backwards, so that a whole chain goes in one pass.
  for (auto instruction = function.code.rbegin(); instruction != function.code.rend(); ++instruction) {
    if (!instruction->result || readers[instruction->result.id] != 0) continue;
    if (!rowOf(instruction->op).isPure() || instruction->setsFlags || instruction->site) continue;
    function.forEachInput(*instruction, [&](Reg reg) { readers[reg.id]--; });
    *instruction = {};
  }
}

}  // namespace jsnap::lir

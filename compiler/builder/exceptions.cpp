// Throwing and catching. A handler that has run is compiled, and what is thrown in its range jumps there, also from an
// inlined function. For one that has not, the exception leaves by an exit.
#include "compiler/builder/function-builder.h"
#include "compiler/graph/callees.h"

namespace jsnap::compiler {

FunctionBuilder* FunctionBuilder::catcher() {
  FunctionBuilder* frame = this;
  while (frame != nullptr && frame->analysis_.handlerAt(frame->offset_) == nullptr) frame = frame->caller_;
  return frame;
}

CallInfo::OnThrow FunctionBuilder::onThrow() {
  const FunctionBuilder* frame = catcher();
  if (frame == nullptr) return CallInfo::OnThrow::Return;
  const bool hasRun = frame->analysis_.at(frame->analysis_.handlerAt(frame->offset_)->handler).hint() != 0;
  return hasRun || g_.compilation.isEager || !g_.compilation.speculates ? CallInfo::OnThrow::Continue
                                                                        : CallInfo::OnThrow::Exit;
}

void FunctionBuilder::jumpToHandler(Node* exception) {
  const ExceptionHandler* handler = analysis_.handlerAt(offset_);
  Node* before = std::exchange(registers_[handler->exceptionRegister], exception);
  jumpTo(handler->handler);
  registers_[handler->exceptionRegister] = before;
}

Node* FunctionBuilder::callAndCatch(Op op, std::span<Node* const> inputs, CallInfo info, Node* state, Type type) {
  info.onThrow = onThrow();
  // Making an error may run JavaScript.
  if (info.onThrow == CallInfo::OnThrow::Continue) info.writes = kEverything;
  Node* result = g_.call(op, inputs, info, state);
  result->type = type;
  if (info.onThrow != CallInfo::OnThrow::Continue || !g_.isReachable()) return result;
  Position returned = g_.moveTo(g_.branch(g_.pure(Op::Threw, {result}), Likelihood::Expected));
  Node* pending = g_.address(&vm().exception);
  Node* exception = g_.load(pending, fields::kPendingException);
  g_.store(pending, fields::kPendingException, g_.undefined());
  catcher()->jumpToHandler(exception);
  g_.moveTo(std::move(returned));
  return result;
}

Node* FunctionBuilder::callHelper(Helper helper, Nodes arguments, Type known) {
  const Callee& callee = calleeOf(helper);
  CHECK(callee.kind == Callee::Kind::Full && arguments.size() == callee.operands.size());
  return callAndCatch(Op::CallHelper, {arguments.begin(), arguments.size()},
                      {CallInfo::Target::Helper, helper, 0, callee.effects.writes}, stateDuring(),
                      callee.result.type & known);
}

void FunctionBuilder::throwBy(Helper helper, Nodes arguments) {
  callHelper(helper, arguments);
  g_.unreachable();
}

void FunctionBuilder::visitThrow(Node* exception) {
  if (onThrow() == CallInfo::OnThrow::Continue) return catcher()->jumpToHandler(exception);
  throwBy(Helper::raise, {exception});
}

}  // namespace jsnap::compiler

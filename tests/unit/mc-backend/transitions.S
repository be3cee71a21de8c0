// Between compiled code and the tests: each side sees the other's registers as a Registers struct.
.intel_syntax noprefix
.text

// All but rax and rsp, at their hardware numbers.
.macro each_general action, base
  .set slot, 1
  .irp reg, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
    .if slot != 4
      \action \reg, \base
    .endif
    .set slot, slot + 1
  .endr
.endm
.macro save reg, base
  mov [\base + 8 * slot], \reg
.endm
.macro restore reg, base
  mov \reg, [\base + 8 * slot]
.endm

.macro stub name, handler
.globl \name
\name:
  sub rsp, 264
  mov [rsp], rax
  each_general save, rsp
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    movq [rsp + 128 + 8 * \n], xmm\n
  .endr
  mov rdi, rsp
  call \handler
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    movq xmm\n, [rsp + 128 + 8 * \n]
  .endr
  each_general restore, rsp
  mov rax, [rsp]
  add rsp, 264
  ret
.endm

stub exitStub, onExit
stub clobberingStub, onClobberingCall
stub preservingStub, onPreservingCall

.globl callWithRegisters
callWithRegisters:
  .irp reg, rbx, rbp, r12, r13, r14, r15, rdi, rdi, rsi
    push \reg
  .endr
  mov rax, rdi
  each_general restore, rax
  call [rsp]
  xchg rax, [rsp + 8]
  each_general save, rax
  add rsp, 8
  pop qword ptr [rax]
  .irp reg, rdi, r15, r14, r13, r12, rbp, rbx
    pop \reg
  .endr
  ret

.section .note.GNU-stack, "", @progbits

// See stubs.h.
        .intel_syntax noprefix
        .text

        .globl jsnapEnterCode
        .type jsnapEnterCode, @function
jsnapEnterCode:
        push rbp
        mov rbp, rsp
        push rbx
        push r12
        push r13
        push r14
        push r15
        push rax                        // Aligns the stack.
        mov r14, qword ptr fs:[jsnap_cage_base@tpoff]
        movabs r15, 1 << 32
        mov ecx, ecx
        add rcx, r14
        call rcx
        pop rcx
        pop r15
        pop r14
        pop r13
        pop r12
        pop rbx
        pop rbp
        ret
        .size jsnapEnterCode, . - jsnapEnterCode

        .globl jsnapLazyExitStub
        .globl jsnapExitStub
        .type jsnapExitStub, @function
jsnapLazyExitStub:
        push 0                          // Where an exit has its return address.
jsnapExitStub:
        sub rsp, 256
        .set slot, 0
        .irp name, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
        mov [rsp + slot], \name
        .set slot, slot + 8
        .endr
        .irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        movsd [rsp + 128 + 8 * \number], xmm\number
        .endr
        mov rdi, rsp
        and rsp, -16
        call jsnapLeaveCode
        mov rdi, rax
        leave
        jmp jsnapResume
        .size jsnapExitStub, . - jsnapExitStub

        .section .note.GNU-stack, "", @progbits

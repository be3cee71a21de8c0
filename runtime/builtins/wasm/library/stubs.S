// Where control enters and leaves WebAssembly's machine code. ../convention.h has the rules, and stubs.h the offsets.
#include "runtime/builtins/wasm/library/stubs.h"

        .intel_syntax noprefix
        .text

        .macro stub name
        .p2align 4
        .globl \name
        .hidden \name
        .type \name, @function
\name:
        .endm

        .macro load_arguments from
        .irp number, 0, 1, 2, 3, 4, 5, 6, 7
        movaps xmm\number, [\from + 16 * \number]
        .endr
        .set slot, REGISTERS_GENERAL
        .irp name, rdi, rsi, rdx, rcx, r8, r9, r10, rbx, r12
        mov \name, [\from + slot]
        .set slot, slot + 8
        .endr
        .endm

        // Makes a frame, and passes its Registers and r13 on.
        .macro save_arguments
        push rbp
        mov rbp, rsp
        sub rsp, REGISTERS_SIZE
        .irp number, 0, 1, 2, 3, 4, 5, 6, 7
        movaps [rsp + 16 * \number], xmm\number
        .endr
        .set slot, REGISTERS_GENERAL
        .irp name, rdi, rsi, rdx, rcx, r8, r9, r10, rbx, r12
        mov [rsp + slot], \name
        .set slot, slot + 8
        .endr
        mov rdi, rsp
        mov esi, r13d
        .endm

        stub jsnapWasmEnter
        push rbp
        mov rbp, rsp
        .irp name, rbx, r12, r13, r14, r15, rdi
        push \name
        .endr
        mov r13d, esi
        mov r14, rdx
        mov rax, rdi
        load_arguments rax
        call jsnapWasm_switchInstance
        pop rdi
        mov [rdi + REGISTERS_GENERAL], rax
        movaps [rdi], xmm0
        .irp name, r15, r14, r13, r12, rbx, rbp
        pop \name
        .endr
        ret

        // Its frame holds the caller's instance and memory, and the callee's instance for the collector.
        stub jsnapWasm_switchInstance
        lea rax, [rip + jsnapWasmSwitchReturn]
        cmp [rsp], rax
        je .Lswitch                     // A tail call: the frame of the last switch serves this one too.
        push rbp
        mov rbp, rsp
        push qword ptr [r14 + AREA_INSTANCE]
        push r15
        sub rsp, 16
        call .Lswitch
        .globl jsnapWasmSwitchReturn
        .hidden jsnapWasmSwitchReturn
jsnapWasmSwitchReturn:
        mov rcx, [rbp - 8]
        mov [r14 + AREA_INSTANCE], rcx
        mov r15, [rbp - 16]
        cmp dword ptr [r14 + AREA_UNWINDING], 0
        jne .Lunwind
        leave
        ret
.Lswitch:
        mov eax, [r14 + r13 + FUNCTION_INSTANCE]
        mov [rbp - 24], rax
        mov r11d, [r14 + rax + INSTANCE_DATA]
        mov r15, [r14 + r11 + DATA_FIRST_MEMORY]
        shl r11, 32
        or rax, r11
        mov [r14 + AREA_INSTANCE], rax
        mov eax, [r14 + r13 + FUNCTION_CODE]
        add rax, r14
        jmp rax

        stub jsnapWasm_callHost
        save_arguments
        call jsnapWasmCallHost
        test al, al
        jz .Lunwind
        mov rax, [rsp + REGISTERS_GENERAL]
        movaps xmm0, [rsp]
        leave
        ret

        stub jsnapWasm_compileCallee
        save_arguments
        mov rdi, [rbp + 8]
        call jsnapWasmCompileCallee
        jmp .Lcompiled

        stub jsnapWasm_compileReference
        save_arguments
        mov edi, esi
        call jsnapWasmCompileReference
.Lcompiled:
        mov eax, eax
        test eax, eax
        jz .Lunwind
        load_arguments rsp
        leave
        add rax, r14
        jmp rax

        stub jsnapWasm_exit
        push rbp
        mov rbp, rsp
        mov rdi, [rbp + 8]
        call jsnapWasmRaise
.Lunwind:
        mov rdi, rbp
        call jsnapWasmFindCatcher
        mov rsp, rax
        pop rbp
        ret

        .section .note.GNU-stack, "", @progbits

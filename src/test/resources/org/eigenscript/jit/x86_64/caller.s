# The x86-64 half of caller.c. A callee keeps rbx, rbp, r12 to r15 and the stack pointer.
.macro each direction, base
    .set slot, 0
    .irp register, rbx, rbp, r12, r13, r14, r15
        .ifc \direction, store
            mov %\register, slot(\base)
        .else
            mov slot(\base), %\register
        .endif
        .set slot, slot + 8
    .endr
.endm

.globl checked_call, probe
checked_call:
    sub $56, %rsp
    each store, %rsp
    mov %rcx, 48(%rsp)
    each load, %rdx
    mov %rdi, %rax
    mov %rsi, %rdi
    call *%rax
    mov 48(%rsp), %rcx
    each store, %rcx
    each load, %rsp
    add $56, %rsp
    ret

# Only a call into C needs more than a word's alignment, and machine code makes none.
probe:
    mov %rsp, %r11
    and $7, %r11
    mov %r11, misalignment(%rip)
    jmp *onward(%rip)

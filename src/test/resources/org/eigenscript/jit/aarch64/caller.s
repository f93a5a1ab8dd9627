// The AArch64 half of caller.c. A callee keeps x18 to x29, d8 to d15 and the stack pointer.
.macro each operation, base
    .set slot, 0
    .irp register, x18, x19, x20, x21, x22, x23, x24, x25, x26, x27, x28, x29, d8, d9, d10, d11, d12, d13, d14, d15
        \operation \register, [\base, #slot]
        .set slot, slot + 8
    .endr
.endm

.globl checked_call, probe
checked_call:
    sub sp, sp, #176
    each str, sp
    stp x3, x30, [sp, #160]
    each ldr, x2
    mov x2, x0
    mov x0, x1
    blr x2
    ldp x3, x30, [sp, #160]
    each str, x3
    each ldr, sp
    add sp, sp, #176
    ret

probe:
    mov x16, sp
    and x16, x16, #15
    adrp x17, misalignment
    str x16, [x17, :lo12:misalignment]
    adrp x17, onward
    ldr x17, [x17, :lo12:onward]
    br x17

# The RISC-V half of caller.c. A callee keeps gp, tp, s0 to s11, fs0 to fs11 and the stack pointer.
.option norelax
.macro each word, float, base
    .set slot, 0
    .irp register, gp, tp, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
        \word \register, slot(\base)
        .set slot, slot + 8
    .endr
    .irp register, fs0, fs1, fs2, fs3, fs4, fs5, fs6, fs7, fs8, fs9, fs10, fs11
        \float \register, slot(\base)
        .set slot, slot + 8
    .endr
.endm

.globl checked_call, probe
checked_call:
    addi sp, sp, -224
    each sd, fsd, sp
    sd a3, 208(sp)
    sd ra, 216(sp)
    each ld, fld, a2
    mv a2, a0
    mv a0, a1
    jalr a2
    ld a3, 208(sp)
    ld ra, 216(sp)
    each sd, fsd, a3
    each ld, fld, sp
    addi sp, sp, 224
    ret

probe:
    andi t5, sp, 15
    sd t5, misalignment, t6
    ld t5, onward
    jr t5

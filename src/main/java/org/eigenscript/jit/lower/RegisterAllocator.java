package org.eigenscript.jit.lower;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.eigenscript.jit.ir.LiveSets;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.Registers;
import org.eigenscript.jit.lir.Site;

/**
 * Linear-scan allocation. It walks the blocks in order with the set of values in registers; when it needs one more, it
 * evicts the value whose next use is furthest. A value that is ever evicted is saved once, where it is defined, so
 * evicting costs no code. The first edge into a block fixes where that block expects its values, and later edges conform.
 */
final class RegisterAllocator {
    private static final int NONE = Instruction.NONE;
    private static final int NO_SLOT = Integer.MIN_VALUE;

    /** A loop's head leaves this many registers of each class for the loop's own temporaries. */
    private static final int TEMPORARIES = 4;

    private final Lowering lowered;
    private final Usage usage;
    private final Emitter out;
    private final int[] general;
    private final int[] floats;
    private final long allocatable;

    /** The value in each machine register, and the machine register of each value. */
    private int[] holders = new int[Registers.COUNT];

    private final int[] places;
    private final int[] slots;

    /** For a value that a phi receives, that phi; and for each phi, its register once it has one. */
    private final int[] receivers;

    private final int[] phiPlaces;
    private final int[] lastUse;
    private final int[][] entryHolders;
    private final Deque<LowBlock> loops = new ArrayDeque<>();
    /** The values that the current group defines. */
    private final int[] defined = new int[Registers.COUNT];

    private int definedCount;
    private int nextSlot;
    private int position;
    private long reserved;

    /** A bit for each machine register that holds a value. */
    private long occupied;

    RegisterAllocator(Lowering lowered) {
        this.lowered = lowered;
        out = lowered.out;
        int count = out.registerCount();
        usage = new Usage(lowered, count);
        general = toArray(out.registers.general());
        floats = toArray(out.registers.floats());
        allocatable = bits(general) | bits(floats);
        places = filled(count, NONE);
        slots = filled(count, NO_SLOT);
        receivers = filled(count, NONE);
        phiPlaces = filled(count, NONE);
        lastUse = new int[count];
        entryHolders = new int[lowered.blocks.size()][];
        entryHolders[0] = filled(Registers.COUNT, NONE);
        Arrays.fill(holders, NONE);
        nextSlot = lowered.firstSpill();
        for (Map.Entry<Integer, Integer> home : lowered.homes.entrySet()) {
            slots[home.getKey()] = home.getValue();
        }
        for (LowBlock block : lowered.blocks) {
            for (int i = 0; i < block.passed.length; i++) {
                if (block.passed[i] != NONE) {
                    receivers[block.passed[i]] = block.successors.getFirst().phis[i];
                }
            }
        }
    }

    private static int[] toArray(List<Integer> registers) {
        int[] array = new int[registers.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = registers.get(i);
        }
        return array;
    }

    private static long bits(int[] registers) {
        long bits = 0;
        for (int register : registers) {
            bits |= 1L << register;
        }
        return bits;
    }

    private static int[] filled(int length, int value) {
        int[] array = new int[length];
        Arrays.fill(array, value);
        return array;
    }

    /** The bytes of the frame that hold values. */
    int frameBytes() {
        return nextSlot;
    }

    /** Returns the whole code, on physical registers. */
    List<Instruction> allocate() {
        out.code = new ArrayList<>();
        for (LowBlock block : lowered.blocks) {
            allocate(block);
        }
        List<Instruction> code = new ArrayList<>(out.code.size());
        for (Instruction instruction : out.code) {
            if (instruction.saves != NONE) {
                instruction.offset = slots[instruction.saves];
            }
            if (instruction.offset != NO_SLOT) {
                code.add(instruction);
            }
        }
        return code;
    }

    private void allocate(LowBlock block) {
        while (!loops.isEmpty() && loops.getFirst().loopEnd < block.index) {
            loops.pop();
        }
        if (block.loopEnd >= 0) {
            loops.push(block);
        }
        evictAll();
        holders = entryHolders[block.index].clone();
        for (int register = 0; register < Registers.COUNT; register++) {
            if (holders[register] != NONE) {
                places[holders[register]] = register;
                occupied |= 1L << register;
            }
        }
        Instruction label = out.emit(block.loopEnd >= 0 ? LowOp.LOOP_LABEL : LowOp.LABEL);
        label.label = block.label;
        label.startsBlock = true;
        for (int phi : block.phis) {
            save(phi);
        }
        noteLastUses(block);
        Instruction[] code = block.code.toArray(new Instruction[0]);
        for (int start = 0, end; start < code.length; start = end) {
            end = start + 1;
            while (end < code.length && code[end].glued) {
                end++;
            }
            position = usage.blockStart[block.index] + end - 1;
            allocateGroup(code, start, end);
        }
        if (block.successors.size() == 1) {
            leaveFor(block, block.successors.getFirst());
        } else {
            for (LowBlock successor : block.successors) {
                entryHolders[successor.index] = holdersLiveIn(successor);
            }
        }
    }

    private void noteLastUses(LowBlock block) {
        int at = usage.blockStart[block.index];
        for (long left = occupied; left != 0; left &= left - 1) {
            lastUse[holders[Long.numberOfTrailingZeros(left)]] = at - 1;
        }
        for (Instruction instruction : block.code) {
            touch(instruction.a, at);
            touch(instruction.b, at);
            touch(instruction.index, at);
            touch(instruction.d, at);
            Site site = instruction.site;
            for (int i = 0; site != null && i < site.places.length; i++) {
                touch(site.places[i] == Site.Place.REGISTER ? (int) site.details[i] : NONE, at);
            }
            at++;
        }
        for (LowBlock successor : block.successors) {
            for (int value : usage.liveIn(successor)) {
                lastUse[value] = Integer.MAX_VALUE;
            }
        }
        for (int passed : block.passed) {
            touch(passed, Integer.MAX_VALUE);
        }
    }

    private void touch(int value, int at) {
        if (Usage.isVirtual(value)) {
            lastUse[value] = at;
        }
    }

    private void allocateGroup(Instruction[] code, int start, int end) {
        definedCount = 0;
        reserved = 0;
        // Inputs that are in registers already are reserved first, so that loading the others cannot evict them.
        boolean loads = false;
        for (int i = start; i < end; i++) {
            Instruction instruction = code[i];
            if (Usage.isVirtual(instruction.d) && !isDefined(instruction.d)) {
                defined[definedCount++] = instruction.d;
            }
            loads = reserveInputs(instruction) || loads;
        }
        for (int i = start; loads && i < end; i++) {
            load(code[i].a);
            load(code[i].b);
            load(code[i].index);
        }
        Instruction first = code[start];
        boolean isSimple = end == start + 1 && first.site == null;
        if (isSimple) {
            assignInputs(first);
            freeDead();
        }
        for (int i = 0; i < definedCount; i++) {
            int receiver = receivers[defined[i]];
            int wish = receiver != NONE && phiPlaces[receiver] != NONE && holders[phiPlaces[receiver]] == NONE
                    ? phiPlaces[receiver]
                    : isSimple ? first.a : NONE;
            bind(defined[i], wish);
        }
        for (int i = start; i < end; i++) {
            Instruction instruction = code[i];
            if (!isSimple) {
                assignInputs(instruction);
            }
            instruction.d = physical(instruction.d);
            if (instruction.site != null) {
                locate(instruction.site, first.isCall);
            }
            out.code.add(instruction);
        }
        freeDead();
        if (first.isCall) {
            for (long left = occupied; left != 0; left &= left - 1) {
                spill(holders[Long.numberOfTrailingZeros(left)]);
            }
            evictAll();
        }
        for (int i = 0; i < definedCount; i++) {
            save(defined[i]);
        }
    }

    private boolean isDefined(int value) {
        for (int i = 0; i < definedCount; i++) {
            if (defined[i] == value) {
                return true;
            }
        }
        return false;
    }

    private void assignInputs(Instruction instruction) {
        instruction.a = physical(instruction.a);
        instruction.b = physical(instruction.b);
        instruction.index = physical(instruction.index);
    }

    /** Returns whether any input has to be loaded. */
    private boolean reserveInputs(Instruction instruction) {
        boolean a = reserve(instruction.a);
        boolean b = reserve(instruction.b);
        return reserve(instruction.index) || a || b;
    }

    private boolean reserve(int value) {
        if (Usage.isVirtual(value) && places[value] != NONE) {
            reserved |= 1L << places[value];
        }
        return isMissing(value);
    }

    private boolean isMissing(int value) {
        return Usage.isVirtual(value) && places[value] == NONE && !isDefined(value);
    }

    private void load(int value) {
        if (isMissing(value)) {
            out.load(bind(value, NONE), out.inSpills(slot(value)));
        }
    }

    private int physical(int register) {
        return Usage.isVirtual(register) ? places[register] : register;
    }

    private void locate(Site site, boolean losesRegisters) {
        for (int i = 0; i < site.places.length; i++) {
            if (site.places[i] == Site.Place.REGISTER) {
                int value = (int) site.details[i];
                boolean inRegister = places[value] != NONE && !losesRegisters;
                site.places[i] = inRegister ? Site.Place.REGISTER : Site.Place.FRAME;
                site.details[i] = inRegister ? places[value] : slot(value);
            }
        }
    }

    private int[] classOf(int value) {
        return out.floats.get(value) ? floats : general;
    }

    private int freeRegister(int value, int wish, int[] state) {
        if (wish != NONE
                && state[wish] == NONE
                && (allocatable >>> wish & 1) != 0
                && Registers.isFloat(wish) == out.floats.get(value)) {
            return wish;
        }
        for (int register : classOf(value)) {
            if (state[register] == NONE) {
                return register;
            }
        }
        return NONE;
    }

    private int bind(int value, int wish) {
        int register = freeRegister(value, wish, holders);
        if (register == NONE) {
            long furthest = -1;
            for (int candidate : classOf(value)) {
                long distance = (reserved >>> candidate & 1) != 0
                        ? -1
                        : usage.distance(holders[candidate], position, loops.peekFirst());
                if (distance > furthest) {
                    furthest = distance;
                    register = candidate;
                }
            }
            spill(holders[register]);
            evict(register);
        }
        holders[register] = value;
        places[value] = register;
        reserved |= 1L << register;
        occupied |= 1L << register;
        return register;
    }

    private void evict(int register) {
        places[holders[register]] = NONE;
        holders[register] = NONE;
        occupied &= ~(1L << register);
    }

    private void evictAll() {
        while (occupied != 0) {
            evict(Long.numberOfTrailingZeros(occupied));
        }
    }

    private void freeDead() {
        for (long left = occupied; left != 0; left &= left - 1) {
            int register = Long.numberOfTrailingZeros(left);
            if (lastUse[holders[register]] <= position) {
                evict(register);
            }
        }
    }

    private void spill(int value) {
        if (value != NONE && slots[value] == NO_SLOT) {
            slots[value] = nextSlot;
            nextSlot += Long.BYTES;
        }
    }

    private int slot(int value) {
        spill(value);
        return slots[value];
    }

    private void save(int value) {
        if (places[value] != NONE) {
            out.store(out.inSpills(0), places[value]).saves = value;
        }
    }

    private int[] holdersLiveIn(LowBlock block) {
        int[] state = holders.clone();
        for (long left = occupied; left != 0; left &= left - 1) {
            int register = Long.numberOfTrailingZeros(left);
            if (!LiveSets.contains(usage.liveIn(block), state[register])) {
                state[register] = NONE;
            }
        }
        return state;
    }

    private void leaveFor(LowBlock block, LowBlock target) {
        if (entryHolders[target.index] == null) {
            entryHolders[target.index] = chooseEntry(block, target);
        }
        int[] wanted = entryHolders[target.index];
        ParallelMove moves = new ParallelMove(out);
        for (int value : usage.liveIn(target)) {
            int register =
                    places[value] != NONE && wanted[places[value]] == value ? places[value] : find(value, wanted);
            if (register == NONE) {
                spill(value);
            } else {
                moves.add(register, placeOf(value));
            }
        }
        for (int i = 0; i < target.phis.length; i++) {
            int phi = target.phis[i];
            int to = phiPlaces[phi] != NONE ? phiPlaces[phi] : ParallelMove.frameSlot(slot(phi));
            if (block.passed[i] == NONE) {
                moves.addConstant(to, block.passedConstants[i]);
            } else {
                moves.add(to, placeOf(block.passed[i]));
            }
        }
        moves.emit();
        out.jump(target.label);
    }

    private int find(int value, int[] state) {
        for (int register : classOf(value)) {
            if (state[register] == value) {
                return register;
            }
        }
        return NONE;
    }

    private int placeOf(int value) {
        return places[value] != NONE ? places[value] : ParallelMove.frameSlot(slot(value));
    }

    private int[] chooseEntry(LowBlock block, LowBlock target) {
        int[] state = holdersLiveIn(target);
        boolean isLoop = target.loopEnd >= 0;
        if (isLoop) {
            Arrays.fill(state, NONE);
        }
        for (int i = 0; i < target.phis.length; i++) {
            int phi = target.phis[i];
            int source = block.passed[i];
            int wish = receivers[phi] != NONE && phiPlaces[receivers[phi]] != NONE
                    ? phiPlaces[receivers[phi]]
                    : source == NONE ? NONE : places[source];
            phiPlaces[phi] = place(phi, wish, state, isLoop ? TEMPORARIES : 0);
        }
        if (isLoop) {
            admitInvariants(target, state);
        }
        return state;
    }

    /** Gives registers to the values that a loop reads, soonest first. A call would only throw out any that were loaded for it. */
    private void admitInvariants(LowBlock loop, int[] state) {
        long[] byFirstUse = new long[usage.liveIn(loop).length];
        int count = 0;
        for (int value : usage.liveIn(loop)) {
            if (usage.isUsedIn(value, loop) && !usage.hasCall(loop)) {
                byFirstUse[count++] = (long) usage.firstUseIn(value, loop) << Integer.SIZE | value;
            }
        }
        Arrays.sort(byFirstUse, 0, count);
        for (int i = 0; i < count; i++) {
            place((int) byFirstUse[i], places[(int) byFirstUse[i]], state, TEMPORARIES);
        }
    }

    /** Puts a value in a free register of a state, if that leaves some free. Returns the register, or none. */
    private int place(int value, int wish, int[] state, int keepFree) {
        int free = 0;
        for (int register : classOf(value)) {
            free += state[register] == NONE ? 1 : 0;
        }
        int register = free > keepFree ? freeRegister(value, wish, state) : NONE;
        if (register != NONE) {
            state[register] = value;
        }
        return register;
    }
}

package org.eigenscript.compiler;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Op;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Space;
import org.eigenscript.heap.alloc.HeapOptions;
import org.eigenscript.heap.gc.CycleCollector;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.Source;
import org.junit.jupiter.api.Test;

/** The bytecode records only what some reader can reach. Each test lists the lines whose code records anything. */
class ObservationCostTest {
    private static final Set<Op> TRAJECTORY = EnumSet.of(Op.OBSERVE, Op.OBSERVE_CELL);
    private static final Set<String> PLAIN_BUILTINS = Set.of("print", "len");

    private static final Library LIBRARY = new Library() {
        @Override
        public long builtin(String name) {
            return Value.UNBOUND;
        }

        @Override
        public boolean runsNoScript(String name) {
            return PLAIN_BUILTINS.contains(name);
        }
    };

    private static final String WITHOUT_A_READER = """
            total is 0
            define step(v, by is 1) as:
                v += by
                [a, b] is [v, by]
                return () => a + b
            for i in [1, 2]:
                local twice is i * 2
                total += (step of twice) of 0
            loop while total > 0:
                unobserved:
                    total -= 1
            try:
                print of [what is total, who is total, [k for k in [1]]]
            catch e:
                alias is report
            """;

    @Test
    void aProgramWithoutAReaderRecordsNothing() {
        assertEquals(Set.of(), lines(WITHOUT_A_READER, observerOps()));
    }

    @Test
    void oneReaderInThatProgramCostsOnlyItsOwnVariable() {
        assertEquals(Set.of(1, 8, 11), lines(WITHOUT_A_READER + "report of total\n", TRAJECTORY));
    }

    @Test
    void aReaderInAFunctionDoesNotReachAnotherFunctionsSlot() {
        assertEquals(Set.of(5), lines("""
                define silent() as:
                    x is 1
                define asks() as:
                    other is 1
                    x is 2
                    return converged of x
                """, TRAJECTORY));
    }

    @Test
    void aReaderInAClosureReachesTheCapturedVariable() {
        assertEquals(Set.of(2), lines("""
                define outer() as:
                    x is 1
                    y is 2
                    return () => [why is x, y]
                """, TRAJECTORY));
    }

    @Test
    void aBarePredicateReachesTheAssignmentsThatCanComeLast() {
        assertEquals(Set.of(2, 5), lines("""
                passes is 0
                gap is 100
                loop while not converged:
                    passes += 1
                    gap is gap / 2
                    print of gap
                """, TRAJECTORY));
    }

    @Test
    void aBarePredicateAfterACallReachesNoVariableOfACallThatHasEnded() {
        assertEquals(Set.of(1, 3), lines("""
                define touch() as:
                    slot is 1
                x is 1
                touch of 0
                print of stable
                """, TRAJECTORY));
    }

    @Test
    void evalReachesGlobalsButNoSlots() {
        assertEquals(Set.of(1, 3), lines("""
                define f() as:
                    slot is 1
                x is 1
                eval of "0"
                """, TRAJECTORY));
    }

    @Test
    void aTemporalQueryRemembersOnlyItsName() {
        String source = "x is 1\ny is 2\nprev of x\n";
        assertEquals(Set.of(1), lines(source, EnumSet.of(Op.REMEMBER)));
        assertEquals(Set.of(), lines(source, TRAJECTORY));
    }

    private static Set<Op> observerOps() {
        Set<Op> ops = EnumSet.allOf(Op.class);
        ops.removeIf(op -> op.effect() != Op.Effect.OBSERVER);
        return ops;
    }

    private static final String CALLERS = """
            define asks() as:
                return converged
            define direct() as:
                slot is 1
                asks of 0
            define indirect() as:
                slot is 1
                [len][0] of 0
            define unrelated() as:
                slot is 1
                len of 0
            """;

    @Test
    void aBarePredicateThatReadsItsCallerReachesOnlyTheFunctionsThatLeadToIt() {
        assertEquals(Set.of(1, 3, 4, 6, 9), lines(CALLERS, TRAJECTORY));
    }

    @Test
    void anyCallOfAValueMayLeadToAFunctionThatIsUsedAsOne() {
        assertEquals(Set.of(1, 3, 4, 6, 7, 9), lines(CALLERS + "print of [direct]\n", TRAJECTORY));
    }

    private static Set<Integer> lines(String text, Set<Op> ops) {
        Space space = new Space(new HeapOptions(1L << 28, true, false), CycleCollector::new);
        try {
            Heap heap = new Heap(space);
            Unit unit = new Unit(Source.of("test", text), UnitKind.SCRIPT, LIBRARY);
            Needs needs = new Needs();
            needs.add(unit.needs, false);
            UnobservedFunctions.mark(needs, List.of(unit), Set.of());
            long globals = Namespaces.create(heap, Value.NULL);
            long function = new Compiler(heap, unit, UnitKind.SCRIPT, needs, globals, globals, 0).compile();
            Set<Integer> lines = new TreeSet<>();
            collect(space, Chunk.ofFunction(space, function), ops, lines);
            return lines;
        } finally {
            space.close();
        }
    }

    private static void collect(Space space, Chunk chunk, Set<Op> ops, Set<Integer> lines) {
        for (int pc = 0; pc < chunk.code.length; pc += Op.at(chunk.code, pc).length(chunk.code, pc)) {
            if (ops.contains(Op.at(chunk.code, pc))) {
                lines.add(chunk.line(pc));
            }
        }
        for (long constant : chunk.constants) {
            if (Value.isHeap(constant) && Value.kind(constant) == Kind.CHUNK) {
                collect(space, Chunk.of(space, constant), ops, lines);
            }
        }
    }
}

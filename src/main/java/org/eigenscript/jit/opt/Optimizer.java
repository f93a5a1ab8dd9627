package org.eigenscript.jit.opt;

import org.eigenscript.jit.ir.Graph;

/** The order of the passes. */
public final class Optimizer {
    private Optimizer() {}

    public static void run(Graph graph) {
        Phis.simplify(graph);
        ValueNumbering.run(graph, true);
        // Reads that became the values last written may have shown more phis to be numbers.
        Phis.simplify(graph);
        ValueNumbering.run(graph, true);
        Representations.run(graph);
        Ranges.run(graph);
        Hoisting.run(graph);
        ValueNumbering.run(graph, false);
        DeadCode.run(graph);
        Scalars.run(graph);
        Switches.run(graph);
        // Last, because only now is it settled which values can be on the heap and how long each lives.
        Ownership.run(graph);
    }
}

package org.eigenscript.jit.opt;

import org.eigenscript.jit.ir.Graph;

/** The order of the passes. */
public final class Optimizer {
    /** Each run of a pass, first to last. */
    enum Step {
        PHIS,
        VALUE_NUMBERING,
        /** Reads that became the values last written may have shown more phis to be numbers. */
        PHIS_AGAIN,
        VALUE_NUMBERING_AGAIN,
        FORGETTING,
        REPRESENTATIONS,
        RANGES,
        HOISTING,
        /** Shares the conversions and the checks that the last three steps have added or moved. */
        FINAL_VALUE_NUMBERING,
        DEAD_CODE,
        SCALARS,
        SWITCHES,
        /** Last, because only now is it settled which values can be on the heap and how long each lives. */
        OWNERSHIP;

        void run(Graph graph) {
            switch (this) {
                case PHIS, PHIS_AGAIN -> Phis.simplify(graph);
                case VALUE_NUMBERING, VALUE_NUMBERING_AGAIN -> ValueNumbering.run(graph, /* forwardsStores= */ true);
                case FORGETTING -> Forgetting.run(graph);
                case REPRESENTATIONS -> Representations.run(graph);
                case RANGES -> Ranges.run(graph);
                case HOISTING -> Hoisting.run(graph);
                case FINAL_VALUE_NUMBERING -> ValueNumbering.run(graph, /* forwardsStores= */ false);
                case DEAD_CODE -> DeadCode.run(graph);
                case SCALARS -> Scalars.run(graph);
                case SWITCHES -> Switches.run(graph);
                case OWNERSHIP -> Ownership.run(graph);
            }
        }
    }

    private Optimizer() {}

    public static void run(Graph graph) {
        for (Step step : Step.values()) {
            step.run(graph);
        }
    }
}

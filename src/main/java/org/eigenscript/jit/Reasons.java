package org.eigenscript.jit;

import java.util.Locale;
import java.util.Objects;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.jit.lir.Site;

/** Says in a script's terms why machine code leaves at a site. */
final class Reasons {
    private Reasons() {}

    static String of(Site site) {
        return switch (site.reason) {
            case GUARD -> ofGuard(site) + (isHoisted(site) ? ", checked before the loop" : "");
            case POLL -> "safepoint";
            case RESERVE -> "a list is full";
            case REFILL -> "the allocator needs blocks";
            case RUNTIME -> operation(site) + " in the runtime";
            case APPEND -> "string append in the runtime";
            default -> words(site.reason);
        };
    }

    private static boolean isHoisted(Site site) {
        return site.blame == Feedback.NO_HOISTING;
    }

    private static String ofGuard(Site site) {
        return switch (Objects.requireNonNull(site.cause)) {
            case EXIT -> "code that had never run";
            case CHECK_NUMBER, AS_NUMBER -> "not a number, or a huge one";
            case CHECK_BOOL -> "not a bool";
            case UNTAG -> "not a " + Kind.ofCode((int) site.causeDetail).label();
            case TO_INT, TRUNCATE -> "not an integer of the size seen";
            case DIVIDE, MODULO -> "a zero divisor, or a result unlike those seen";
            case ADD, SUBTRACT, MULTIPLY, NEGATE, STEP -> "a result outside the range seen";
            case GUARD -> ofComparison(site);
            default -> "an assumption about " + words(site.cause);
        };
    }

    private static String ofComparison(Site site) {
        return switch (instruction(site)) {
            case JUMP_IF, JUMP_UNLESS, JUMP_IF_SAME, JUMP_UNLESS_SAME -> "a branch that had gone one way only";
            case CALL -> "another callee, or arguments unlike those seen";
            case GET_FIELD, SET_FIELD -> "a dict of another shape";
            case GET_INDEX, SET_INDEX -> "an index out of range, or of another kind";
            case GET_CELL, ASSIGN_CELL, SET_CELL -> "a global that is bound differently";
            default -> "an assumption about " + operation(site);
        };
    }

    private static String operation(Site site) {
        return words(instruction(site));
    }

    /** A hoisted guard resumes at the head of its loop, but its origin is the instruction that needs it. */
    private static Op instruction(Site site) {
        if (site.origin != null) {
            return Op.at(site.origin.chunk.code, site.origin.pc);
        }
        Site.Frame frame = Objects.requireNonNull(site.frame);
        return Op.at(frame.chunk.code, frame.pc);
    }

    static String words(Enum<?> name) {
        return name.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}

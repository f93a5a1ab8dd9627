package org.eigenscript.compiler;

import java.util.Set;
import org.eigenscript.bytecode.Meters;
import org.eigenscript.bytecode.Packable;
import org.eigenscript.bytecode.Recording;
import org.eigenscript.syntax.NameSet;
import org.jspecify.annotations.Nullable;

/**
 * What some code can ask of the observer, the history and the loop counters. The needs of all known units are added up
 * before any of them runs, and whatever nothing needs is left out of the bytecode.
 */
@Packable
public final class Needs {
    /** Names whose trajectories can be read through a namespace. */
    final NameSet read = new NameSet();

    /** Whether some function asks about a name, which may be a parameter that no namespace has. */
    boolean readsInFunction;

    /** Names whose history can be asked for, and those of them that {@code when N} addresses. */
    final NameSet remembered = new NameSet();

    final NameSet numbered = new NameSet();

    /** Names whose history is asked for entropy; history goes by spelling, so these are observed in every scope. */
    final NameSet snapshotted = new NameSet();

    /** Builtins that {@link LastAssignments} took at their word, and those whose names anything binds. */
    final NameSet trustedBuiltins = new NameSet();

    final NameSet rebound = new NameSet();

    /** Whether one unit binds the name {@code dispatch} anywhere. It is not added up. */
    boolean bindsDispatch;

    /** A bare predicate may read any assignment at all. */
    boolean everything;

    /** And no analysis says which functions lead to it. */
    boolean anyFunctionMayRead;

    /** Some code cannot be seen before it runs. */
    boolean unknownCode;

    /** {@code eval} is used as a value, so any call may be one. */
    boolean evalEscapes;

    boolean anyPredicate;
    boolean wholeHistory;
    boolean armsWholeHistory;
    boolean loopCounters;
    boolean mathFlags;
    boolean traced;

    /** Someone outside the program may ask about any variable at any time. */
    boolean watched;

    boolean debugged;

    /** Null unless the code runs in a sandbox, whose code is never packed. */
    transient @Nullable Meters meters;

    /**
     * Adds other needs. Returns whether code that was compiled without them would give wrong answers.
     *
     * @param isLate whether they are of unknown code that has arrived
     */
    public boolean add(Needs other, boolean isLate) {
        // Every cell is observed already for that, and a stream of evals must not grow the set.
        readsInFunction |= other.readsInFunction;
        boolean grew = !isLate && read.addAll(other.read);
        grew |= remembered.addAll(other.remembered);
        grew |= snapshotted.addAll(other.snapshotted);
        grew |= (other.everything && !everything) || (other.wholeHistory && !wholeHistory);
        grew |= (other.unknownCode && !unknownCode) || (other.loopCounters && !loopCounters);

        trustedBuiltins.addAll(other.trustedBuiltins);
        rebound.addAll(other.rebound);
        numbered.addAll(other.numbered);
        anyFunctionMayRead |= other.anyFunctionMayRead || rebound.countCommon(trustedBuiltins) > 0;
        everything |= other.everything || anyFunctionMayRead;
        unknownCode |= other.unknownCode;
        evalEscapes |= other.evalEscapes;
        anyPredicate |= other.anyPredicate;
        wholeHistory |= other.wholeHistory;
        armsWholeHistory |= other.armsWholeHistory;
        loopCounters |= other.loopCounters;
        mathFlags |= other.mathFlags;
        return grew;
    }

    /** Notes what the use of a name as a value can lead to. */
    public void mention(String name) {
        switch (name) {
            case BuiltinNames.EVAL -> {
                evalEscapes = true;
                expectUnknownCode();
            }
            case BuiltinNames.LOAD_FILE, BuiltinNames.RUN_BYTECODE -> expectUnknownCode();
            case Facts.LOOP_ITERATIONS, Facts.LOOP_EXIT -> loopCounters = true;
            case BuiltinNames.READ_MATH_FLAGS -> mathFlags = true;
            case BuiltinNames.START_HISTORY -> wholeHistory = true;
            case BuiltinNames.READ_HISTORY -> {
                wholeHistory = true;
                armsWholeHistory = true;
            }
            default -> {}
        }
    }

    /** Notes a query about a name's history, which may go by ordinals and may ask for entropy. */
    public void remember(String name, boolean isNumbered, boolean needsSnapshots) {
        remembered.add(name);
        if (isNumbered) {
            numbered.add(name);
        }
        if (needsSnapshots) {
            snapshotted.add(name);
        }
    }

    /** Notes that code may come which cannot be read yet. */
    public void expectUnknownCode() {
        unknownCode = true;
    }

    /** Notes code that may ask anything at all. */
    public void expectAnyQuestion() {
        anyPredicate = true;
        everything = true;
    }

    public boolean asksObserver() {
        return anyPredicate || !read.isEmpty() || !snapshotted.isEmpty();
    }

    public boolean asksHistory() {
        return wholeHistory || !remembered.isEmpty();
    }

    /** Whether a bare predicate may read a variable of some other function. */
    public boolean readsAnyAssignment() {
        return everything;
    }

    /** Makes code report its calls, statements and assignments. No query's answer changes. */
    public void traceEverything() {
        traced = true;
    }

    /** Makes code keep every variable readable, and record it as far as that is cheap. No query's answer changes. */
    public void watchEverything() {
        watched = true;
        unknownCode = true;
    }

    public boolean isWatched() {
        return watched;
    }

    /** Makes code record in full whatever other code asks about, in whichever scope that comes to run. */
    public void watchFor(Needs other) {
        snapshotted.addAll(other.read);
    }

    /** Makes code mark its statements for a debugger. */
    public void markStatements() {
        debugged = true;
    }

    /** Makes code pay for each loop pass and each call. */
    public void meter(Meters budgets) {
        meters = budgets;
    }

    public @Nullable Meters meters() {
        return meters;
    }

    public boolean hasUnknownCode() {
        return unknownCode;
    }

    /** Whether anything can tell that a product underflowed. */
    public boolean canReadMathFlags() {
        return mathFlags || unknownCode;
    }

    public Set<String> rememberedNames() {
        return remembered;
    }

    public Set<String> numberedNames() {
        return numbered;
    }

    /** Whether compiling the code starts the history of every name. */
    public boolean armsWholeHistory() {
        return armsWholeHistory;
    }

    public boolean hasPredicate() {
        return anyPredicate;
    }

    public boolean wantsSnapshots() {
        return !snapshotted.isEmpty();
    }

    boolean observesAnything() {
        return everything || unknownCode || anyPredicate || readsInFunction || !read.isEmpty();
    }

    boolean observesEverywhere(String name) {
        return everything || snapshotted.contains(name);
    }

    public boolean observesCell(String name) {
        return unknownCode || read.contains(name) || observesEverywhere(name);
    }

    public boolean remembers(String name) {
        return wholeHistory || remembered.contains(name);
    }

    /** The flags of a {@link Recording}, for what a write to a cell records only because unknown code may come. */
    public int unaskedOfCell(String name, boolean reachesHistory) {
        if (!unknownCode) {
            return 0;
        }
        return (read.contains(name) || observesEverywhere(name) ? 0 : Recording.UNASKED)
                | (reachesHistory && !remembers(name) ? Recording.REMEMBERED : 0);
    }
}

package org.eigenscript.sandbox;

import static org.eigenscript.bytecode.Operand.consumed;
import static org.eigenscript.sandbox.Translation.immediate;

import java.util.function.Consumer;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Reading;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.tree.PredicateWord;
import org.eigenscript.syntax.tree.Question;

/** Translates the instructions that ask the observer or the history. Each leaves its answer in one register. */
final class Queries {
    private static final int PREDICATES = PredicateWord.values().length;

    private final ChunkBuilder code;
    private final Environment environment;

    Queries(ChunkBuilder code, Environment environment) {
        this.code = code;
        this.environment = environment;
    }

    void translate(Instruction query, Scope scope, int answer) {
        switch (query.op) {
            case REPORT_SLOT, REPORT_NAME -> read(query, scope, answer, Op.READ, immediate(Reading.REPORT));
            case REPORT_VALUE_SLOT, REPORT_VALUE_NAME ->
                read(query, scope, answer, Op.READ, immediate(Reading.REPORT_VALUE));
            case OBSERVE_VALUE_SLOT, OBSERVE_VALUE_NAME ->
                read(query, scope, answer, Op.READ, immediate(Reading.OBSERVE));
            case TRAJECTORY_SLOT, TRAJECTORY_NAME -> read(query, scope, answer, Op.READ, immediate(Reading.TRAJECTORY));
            case PREDICATE, PREDICATE_SLOT, PREDICATE_NAME -> predicate(query, scope, answer);
            default -> interrogate(query, scope, answer);
        }
    }

    private void predicate(Instruction query, Scope scope, int answer) {
        if (query.number >= PREDICATES) {
            code.emit(Op.MOVE, answer, code.constant(Value.FALSE));
        } else if (query.op == StackOp.PREDICATE) {
            code.emit(Op.BARE_PREDICATE, answer, query.number);
        } else {
            read(query, scope, answer, Op.PREDICATE, query.number);
        }
    }

    private void read(Instruction query, Scope scope, int answer, Op op, int form) {
        Consumer<Place> found = place -> code.emit(op, answer, trajectory(place), value(place), form);
        Runnable missing = () -> code.emit(op, answer, code.constant(Value.NULL), code.constant(Value.NULL), form);
        if (query.op.has('N')) {
            // Alone among the readings, observe takes an unbound name for one that holds null.
            environment.lookUp(scope, query.name, found, query.op == StackOp.OBSERVE_VALUE_NAME ? missing : null);
            return;
        }
        Place slot = environment.slot(query.slot);
        if (slot == null) {
            missing.run();
        } else {
            found.accept(slot);
        }
    }

    private int trajectory(Place place) {
        int register = code.newRegister();
        place.loadTrajectory(code, register);
        return consumed(register);
    }

    private int value(Place place) {
        int register = code.newRegister();
        place.load(code, register);
        return consumed(register);
    }

    /** The register holds the subject, the line or the ordinal first. */
    private void interrogate(Instruction query, Scope scope, int answer) {
        Question question = Translation.question(query);
        int name = code.string(query.name);
        if (question == null || (question == Question.WHAT && query.op == StackOp.INTERROGATE_NAMED)) {
            code.emit(Op.MOVE, answer, code.constant(Value.NULL));
        } else if (query.op == StackOp.INTERROGATE) {
            code.emit(Op.ASK_VALUE, answer, consumed(answer), query.number);
        } else if (query.op != StackOp.INTERROGATE_NAMED) {
            Op op = query.op == StackOp.INTERROGATE_NAMED_AT ? Op.ASK_AT : Op.ASK_WHEN;
            code.emit(op, answer, name, consumed(answer), query.number);
        } else if (question == Question.PREV) {
            code.emit(Op.PREVIOUS, answer, name);
        } else if (question == Question.WHO) {
            code.emit(Op.MOVE, answer, name);
        } else {
            environment.lookUp(
                    scope,
                    query.name,
                    place -> code.emit(Op.ASK, answer, name, trajectory(place), value(place), query.number),
                    () -> code.emit(Op.ASK_VALUE, answer, consumed(answer), query.number));
        }
    }
}

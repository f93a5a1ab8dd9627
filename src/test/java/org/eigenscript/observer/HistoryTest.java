package org.eigenscript.observer;

import org.eigenscript.heap.Census;

import static org.eigenscript.syntax.Question.PREV;
import static org.eigenscript.syntax.Question.WHAT;
import static org.eigenscript.syntax.Question.WHEN;
import static org.eigenscript.syntax.Question.WHERE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import org.eigenscript.bytecode.Event;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Kind;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.Value;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryTest extends HeapFixture {
    private static final int WINDOW = 4;

    private final History history = new History(heap, observer, WINDOW);
    private final long x = string("x");

    @AfterEach
    void releaseHistory() {
        history.release();
    }

    private void assign(double number, int line) {
        history.record(x, Value.of(number), line, Value.NULL, false);
    }

    @Test
    void recordingStartsWhenANameIsArmed() {
        history.arm(string("other"));
        assign(1, 1);
        history.arm(x);
        assign(2, 2);
        assertEquals(Value.NULL, history.previous(x));
        assign(3, 3);
        assertEquals(Value.of(2), history.previous(x));
    }

    @Test
    void pruningChangesNoAnswer() {
        history.arm(x);
        Random random = new Random(3);
        int[] lines = new int[500];
        for (int count = 1; count <= lines.length; count++) {
            lines[count - 1] = random.nextInt(1, 12);
            assign(count - 1, lines[count - 1]);
            for (int line = 0; line <= 12; line++) {
                int latest = -1;
                int matches = 0;
                for (int i = 0; i < count; i++) {
                    if (lines[i] <= line) {
                        latest = i;
                        matches++;
                    }
                }
                assertEquals(latest < 0 ? Value.NULL : Value.of(latest), history.atLine(WHAT, x, Value.of(line)));
                assertEquals(latest < 1 ? Value.NULL : Value.of(latest - 1), history.atLine(PREV, x, Value.of(line)));
                assertEquals(Value.of(matches), history.atLine(WHEN, x, Value.of(line)));
            }
        }
    }

    @Test
    void aLongRunKeepsOnlyItsWindow() {
        history.armOccurrences(x);
        long before = Census.of(heap).blocks(Kind.STRING);
        for (int i = 0; i < 10_000; i++) {
            long value = Strings.of(heap, "value " + i);
            history.record(x, value, 1 + i % 2, Value.NULL, false);
            heap.release(value);
        }
        // The oldest assignment in the window also holds its predecessor.
        assertEquals(before + WINDOW + 1, Census.of(heap).blocks(Kind.STRING));
    }

    @Test
    void aForgottenOrdinalRaisesAndAFutureOneIsNull() {
        history.armOccurrences(x);
        for (int i = 1; i <= 6; i++) {
            assign(i * 10, 1);
        }
        assertEquals(Value.of(30), history.atOrdinal(WHAT, x, Value.of(3)));
        assertEquals(Value.of(60), history.atOrdinal(PREV, x, Value.of(7)));
        assertEquals(Value.NULL, history.atOrdinal(WHAT, x, Value.of(7)));
        assertEquals(Value.of(2), history.atOrdinal(WHEN, x, Value.of(2)));
        assertEquals(
                "assignment 3 of 'x' is outside the retained window (retaining 3..6; raise EIGS_OCC_WINDOW, currently 4)",
                assertThrows(ScriptError.class, () -> history.atOrdinal(PREV, x, Value.of(3)))
                        .text());
        assertThrows(ScriptError.class, () -> history.atOrdinal(WHAT, x, Value.of(1.5)));
        assertThrows(ScriptError.class, () -> history.atOrdinal(WHAT, x, Value.NULL));
    }

    @Test
    void onlyAnObservedAssignmentHasASnapshot() {
        history.arm(x);
        history.armSnapshots();
        long trajectory = assigned(Value.ONE);
        history.record(x, Value.ONE, 1, trajectory, false);
        observer.update(trajectory, Value.ONE, Event.BIND);
        history.record(x, Value.ONE, 2, trajectory, false);
        assertEquals(Value.ONE, history.atLine(WHERE, x, Value.of(1)));
        assertEquals(Value.NULL, history.atLine(WHERE, x, Value.of(2)));
    }

    @Test
    void onlyStateAtSeesSlots() {
        history.armAll();
        assign(1, 1);
        history.record(x, Value.of(2), 2, Value.NULL, true);
        assertEquals(Value.of(1), history.atLine(WHAT, x, Value.of(9)));
        assertEquals(Value.of(2), Dicts.get(hold(history.stateAt(Value.of(9))), x));
        assign(3, 1);
        assertEquals(Value.of(3), Dicts.get(hold(history.stateAt(Value.of(9))), x));
    }

    @Test
    void recordingCanPause() {
        assertFalse(history.setRecording(true));
        assign(1, 1);
        assertTrue(history.setRecording(false));
        assign(2, 1);
        assertEquals(Value.of(1), history.atLine(WHAT, x, Value.of(1)));
    }

    @ParameterizedTest
    @CsvSource({", 256", "3, 3", "0, 256", "-1, 256", "5x, 256", "99999999999, 1048576"})
    void theWindowSettingIsForgiving(String setting, int window) {
        assertEquals(window, History.occurrenceWindow(setting));
    }
}

package org.eigenscript.observer;

import static org.eigenscript.syntax.tree.PredicateWord.CONVERGED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import org.eigenscript.bytecode.Event;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Trajectories;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.tree.PredicateWord;
import org.eigenscript.syntax.tree.Question;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObserverTest extends HeapFixture {
    private long numbers(double... numbers) {
        return assigned(Arrays.stream(numbers).mapToLong(Value::of).toArray());
    }

    private double ask(Question question, long trajectory) {
        return Value.number(observer.ask(question, string("x"), trajectory, Trajectories.current(trajectory)));
    }

    private String report(long trajectory) {
        return text(observer.report(trajectory, Trajectories.current(trajectory)));
    }

    private long snapshot(long trajectory) {
        return hold(observer.snapshot(trajectory, Trajectories.current(trajectory)));
    }

    @Test
    void entropiesAreExactToTheLastBit() {
        long x = numbers(5, 7.5, 2);
        assertEquals(0.9182958340544896, ask(Question.WHERE, x));
        assertEquals(0.39573645951754877, ask(Question.WHY, x));
        assertEquals(1.9219280948873623, ask(Question.WHERE, assigned(string("hello"))));
        assertEquals(2.544110417748401, ask(Question.WHERE, assigned(list(1, 2))));
    }

    @Test
    void aRemovedKeyIsNotMeasured() {
        long dict = hold(Dicts.create(heap));
        Dicts.putField(heap, dict, "gone", Value.of(3));
        Dicts.putField(heap, dict, "kept", Value.ONE);
        Dicts.remove(heap, dict, string("gone"));
        assertEquals(2, ask(Question.WHERE, assigned(dict)));
    }

    @ParameterizedTest
    @CsvSource({
        "equilibrium, 4",
        "equilibrium, 1e308",
        "diverging, 1e308 1e308",
        "stable, 4 4 4 4 4 4 4 4 4 4",
        "converged, 4 4 4 4 4 4 4 4 4 4 4",
        "converged, 90 4 4 4 4 4 4 4 4 4 4 4",
        "moving, 1 9",
        "improving, 16 8 4 2 1",
        "moving, 16 8 4 2 2",
        "diverging, 1e9 1000000001 1000000002 1000000003 1000000004",
        "oscillating, 1e-4 -1e-4 1e-4 -1e-4 1e-4 -1e-4",
        "oscillating, 0 1 2 3 2 1 0 0 1 2 2",
    })
    void numbersFallIntoBands(String band, String sequence) {
        long x = numbers(
                Arrays.stream(sequence.split(" ")).mapToDouble(Double::valueOf).toArray());
        assertEquals(band, report(x));
        assertEquals(band, text(observer.classify(snapshot(x), false)));
    }

    @ParameterizedTest
    @CsvSource({
        "converged, a a a a a a a a a a a",
        "equilibrium, ab ab ab ab ab ab ab ab ab ab ab",
        "stable, a ab",
        "moving, a ab ab ab ab ab ab ab ab ab ab",
        "diverging, a ab abc abcd",
        "improving, abcd abc ab a",
        "oscillating, a ab a ab a ab",
    })
    void textFallsIntoBands(String band, String sequence) {
        long x = assigned(
                Arrays.stream(sequence.split(" ")).mapToLong(this::string).toArray());
        assertEquals(band, report(x));
        assertEquals(band, text(observer.classify(snapshot(x), true)));
    }

    @ParameterizedTest
    @CsvSource({"ASSIGN, 0, 2, 2", "BIND, 0, 2, 1", "REASSIGN_PARAMETER, 0, 1, 2", "ASSIGN, 1, 2, 1"})
    void eventsCountAndObserveSeparately(Event event, int unobserved, int counted, int observed) {
        long x = numbers(1);
        setUnobserved(unobserved);
        observer.update(x, Value.of(2), event);
        assertEquals(counted, ask(Question.WHEN, x));
        assertEquals(observed, Trajectories.numberCount(x));
        assertEquals(Value.of(2), Trajectories.current(x));
    }

    @Test
    void predicatesRaiseWhenUnobserved() {
        setUnobserved(1);
        ScriptError error = assertThrows(ScriptError.class, () -> observer.barePredicate(CONVERGED));
        assertEquals(ErrorKind.VALUE, error.kind());
        assertTrue(error.text().startsWith("converged: the observer is off"));
    }

    @Test
    void theLastObservedBindingIsForgottenWhenItDies() {
        long x = Trajectories.create(heap);
        for (int i = 0; i <= StepWindow.SIZE; i++) {
            observer.update(x, Value.ONE, Event.ASSIGN);
        }
        assertTrue(observer.barePredicate(CONVERGED));
        assertTrue(observer.isQuiet());
        heap.release(x);
        assertFalse(observer.barePredicate(CONVERGED));
        assertFalse(observer.isQuiet());
    }

    @Test
    void aCycleThroughTheCurrentValueIsCollected() {
        long holder = list();
        long x = assigned(Value.ONE);
        Lists.add(heap, holder, heap.retain(x));
        observer.update(x, holder, Event.BIND);
        assertEquals(holder, Trajectories.current(x));
    }

    @Test
    void askingNeverChangesLaterAnswers() {
        Random random = new Random(1);
        long asked = assigned(Value.ONE);
        long left = assigned(Value.ONE);
        for (int step = 1; step <= 2000; step++) {
            long value = random.nextInt(20) == 0 ? string("abc") : Value.of(random.nextGaussian());
            observer.update(asked, value, Event.ASSIGN);
            observer.update(left, value, Event.ASSIGN);
            long expected = Dicts.get(heap, snapshot(asked), "dh");
            assertEquals(Value.number(Lists.get(expected, Lists.size(expected) - 1)), ask(Question.WHY, left));
            if (step % 37 == 0) {
                long actual = Dicts.get(heap, snapshot(left), "dh");
                for (int i = 0; i < StepWindow.SIZE; i++) {
                    assertEquals(Lists.get(expected, i), Lists.get(actual, i));
                }
            }
        }
    }

    @Test
    void shortcutsAgreeWithTheFullTests() {
        Random random = new Random(2);
        ValueSignal full = new ValueSignal(thresholds);
        long x = numbers(1);
        double value = 1;
        double scale = 1;
        for (int step = 0; step < 50_000; step++) {
            if (step % 25 == 0) {
                value = Math.pow(10, random.nextDouble(-4, 4));
                scale = Math.pow(10, random.nextDouble(-5, 0));
            }
            value *= 1 + scale * random.nextDouble(-1, 1);
            observer.update(x, Value.of(value), Event.ASSIGN);
            assertEquals(Math.abs(ask(Question.WHY, x)) < thresholds.zero(), observer.isQuiet());
            for (PredicateWord word : PredicateWord.values()) {
                assertEquals(
                        full.load(x).holds(word, observer.thresholds().tolerance(word)), observer.barePredicate(word));
            }
        }
    }

    @Test
    void aChangeOfExactlyTheThresholdIsNotQuiet() {
        double change = Math.abs(ask(Question.WHY, numbers(5, 7.5)));
        thresholds.set(change, 1, 1);
        assertFalse(observer.isQuiet());
        thresholds.set(Math.nextUp(change), 1, 1);
        assertTrue(observer.isQuiet());
    }

    @Test
    void aStepPastTheCeilingIsClampedInASnapshot() {
        long steps = Dicts.get(heap, snapshot(numbers(-1e308, 1e308)), "raw");
        assertEquals(Value.of(Value.CEILING), Lists.get(steps, 0));
    }

    @Test
    void classifyTakesEditedSnapshotsAndRefusesBrokenOnes() {
        long snapshot = snapshot(numbers(1, 9));
        Dicts.putField(heap, snapshot, "rel", heap.retain(list(new double[50])));
        assertEquals("converged", text(observer.classify(snapshot, false)));
        Lists.add(heap, Dicts.get(heap, snapshot, "dh"), Value.NULL);
        assertThrows(ScriptError.class, () -> observer.classify(snapshot, false));
        assertThrows(ScriptError.class, () -> observer.classify(Value.ONE, false));
    }

    @Test
    void badThresholdsChangeNothing() {
        assertThrows(ScriptError.class, () -> thresholds.set(0.5, 0.5, 1));
        assertThrows(ScriptError.class, () -> thresholds.set(0.5, 0.6, 0));
        assertEquals(0.001, thresholds.zero());
    }
}

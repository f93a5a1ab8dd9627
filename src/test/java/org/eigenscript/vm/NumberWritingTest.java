package org.eigenscript.vm;

import org.eigenscript.heap.CycleCollector;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.HeapOptions;
import org.eigenscript.heap.Space;
import org.eigenscript.platform.NumberText;
import org.junit.jupiter.api.Test;

/** The short way of writing a number into a buffer gives the text of the long one. */
class NumberWritingTest {
    @Test
    void decimalsOfEverySizeAndTheirNeighbours() {
        Random random = new Random(1);
        try (Space space = new Space(new HeapOptions(1 << 24, false, false), CycleCollector::new)) {
            TextBuffer out = new TextBuffer(new Heap(space));
            for (int i = 0; i < 200_000; i++) {
                long digits = random.nextLong((long) Math.pow(10, 1 + random.nextInt(17)));
                double decimal = digits / Math.pow(10, random.nextInt(7));
                for (double number : new double[] {decimal, -decimal, Math.nextUp(decimal), Math.nextDown(decimal)}) {
                    out.truncate(0);
                    out.addNumber(number);
                    assertEquals(NumberText.of(number), out.text());
                }
            }
        }
    }
}

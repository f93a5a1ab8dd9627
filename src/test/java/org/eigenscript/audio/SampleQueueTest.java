package org.eigenscript.audio;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import org.junit.jupiter.api.Test;

class SampleQueueTest {
    @Test
    void samplesKeepTheirOrderAsTheRingWrapsAndGrows() {
        Random random = new Random(1);
        SampleQueue queue = new SampleQueue();
        int added = 0;
        int taken = 0;
        for (int step = 0; step < 20_000; step++) {
            short[] samples = new short[random.nextInt(9)];
            for (int i = 0; i < samples.length; i++) {
                samples[i] = (short) added++;
            }
            assertTrue(queue.offer(samples));
            for (short sample : queue.take(random.nextInt(9))) {
                assertEquals((short) taken++, sample);
            }
            assertEquals(added - taken, queue.size());
            if (step % 500 == 0) {
                queue.clear();
                taken = added;
            }
        }
    }
}

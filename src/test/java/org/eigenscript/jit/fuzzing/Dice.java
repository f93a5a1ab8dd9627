package org.eigenscript.jit.fuzzing;

import java.util.List;
import java.util.SplittableRandom;

/** The seeded choices of one generated program. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    /** Both ends are included. */
    int between(int low, int high) {
        return random.nextInt(low, high + 1);
    }

    boolean percent(int chance) {
        return below(100) < chance;
    }

    String of(String... choices) {
        return choices[below(choices.length)];
    }

    <T> T of(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** An index, as likely as its weight. */
    int weighted(int[] weights) {
        int total = 0;
        for (int weight : weights) {
            total += weight;
        }
        int index = 0;
        for (int left = below(total); left >= weights[index]; index++) {
            left -= weights[index];
        }
        return index;
    }

    /** Weights that leave out some choices and favour others, so that programs differ in kind. The first always stays. */
    int[] skewed(int... weights) {
        int[] skewed = weights.clone();
        for (int i = 1; i < skewed.length; i++) {
            skewed[i] *= of(List.of(0, 0, 1, 1, 1, 4));
        }
        return skewed;
    }
}

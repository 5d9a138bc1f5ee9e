package dev.laneway.core.simulation;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToIntFunction;

/** Chance that a seed fixes. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int odds) {
        return below(odds) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** One of the choices, each as likely as its weight says. */
    <T> T weighted(List<T> choices, ToIntFunction<T> weight) {
        int point = below(choices.stream().mapToInt(weight).sum());
        int index = 0;
        while (point >= weight.applyAsInt(choices.get(index))) {
            point -= weight.applyAsInt(choices.get(index++));
        }
        return choices.get(index);
    }
}

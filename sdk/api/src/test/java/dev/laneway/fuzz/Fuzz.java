package dev.laneway.fuzz;

import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Gives a parser many damaged inputs. They are the same in every build. {@code -Dfuzz.seed=7} chooses others, and
 * {@code -Dfuzz.times=100} makes that many times as many.
 */
public final class Fuzz {
    private static final long SEED = Long.getLong("fuzz.seed", 1);
    private static final int TIMES = Integer.getInteger("fuzz.times", 1);
    private static final Duration HANG = Duration.ofMinutes(1);

    /** A run goes on for this long after its first failure, to report other kinds with it. */
    private static final Duration LOOKING_FOR_MORE = Duration.ofSeconds(10);

    private static final int LONGEST_SHOWN = 1500;

    private Fuzz() {}

    /**
     * Fails if the check throws anything, or hangs, on any input.
     *
     * @return the outcomes that came up, by which a test shows that its inputs were neither all sound nor all refused
     */
    public static <T> Set<String> run(int tries, Function<Mutator, T> inputs, Check<T> check)
            throws InterruptedException {
        Mutator mutator = new Mutator(SEED);
        Set<String> outcomes = new TreeSet<>();
        Map<String, AssertionError> failures = new LinkedHashMap<>();
        Instant end = Instant.MAX;
        ExecutorService thread =
                Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
        try {
            for (int number = 1; number <= tries * TIMES && Instant.now().isBefore(end); number++) {
                T input = inputs.apply(mutator);
                try {
                    outcomes.add(thread.submit(() -> check.outcomeOf(input)).get(HANG.toSeconds(), TimeUnit.SECONDS));
                } catch (ExecutionException | TimeoutException failed) {
                    Throwable cause = failed instanceof ExecutionException ? failed.getCause() : failed;
                    if (failures.isEmpty()) {
                        end = Instant.now().plus(LOOKING_FOR_MORE);
                    }
                    failures.putIfAbsent(kindOf(cause), failure(number, input, cause));
                    if (failed instanceof TimeoutException) {
                        break;
                    }
                }
            }
        } finally {
            thread.shutdownNow();
        }
        if (!failures.isEmpty()) {
            AssertionError all = new AssertionError("With -Dfuzz.seed=" + SEED + ": " + failures.keySet());
            failures.values().forEach(all::addSuppressed);
            throw all;
        }
        return outcomes;
    }

    private static String kindOf(Throwable failure) {
        return failure.getClass().getSimpleName()
                + Stream.of(failure.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("dev.laneway."))
                        .findFirst()
                        .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                        .orElse("");
    }

    private static AssertionError failure(int number, Object input, Throwable cause) {
        String whole = input instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : input.toString();
        String shown = Mutator.quoted(whole.substring(0, Math.min(whole.length(), LONGEST_SHOWN)));
        return new AssertionError("Input %d, of length %d: %s".formatted(number, whole.length(), shown), cause);
    }

    /** Gives one input to the parser. */
    @FunctionalInterface
    public interface Check<T> {
        /** Returns a word for how it went, such as "read" or "refused". */
        String outcomeOf(T input) throws Exception;
    }
}

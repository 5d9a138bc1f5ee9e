package dev.laneway.testkit;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What befalls chosen requests to your fake of a platform. Narrow it with {@link #where}, {@link #skip} and
 * {@link #times}, then name an effect, which arms it.
 *
 * @param <R> the fake's request
 * @param <A> the fake's answer
 */
public final class Fault<R, A> {
    private final CountDownLatch hit = new CountDownLatch(1);
    private final CompletableFuture<Boolean> released = new CompletableFuture<>();
    private Predicate<R> chosen;
    private int skip;
    private int times = 1;
    private volatile @Nullable Function<Supplier<A>, Optional<A>> effect;

    public Fault(Predicate<R> chosen) {
        this.chosen = chosen;
    }

    public Fault<R, A> where(Predicate<R> condition) {
        chosen = chosen.and(condition);
        return this;
    }

    /** Lets so many matching requests pass first. */
    public Fault<R, A> skip(int count) {
        skip = count;
        return this;
    }

    /** Befalls so many requests instead of one. */
    public Fault<R, A> times(int count) {
        times = count;
        return this;
    }

    /** Keeps the request waiting, before it has had any effect, for {@link #release} or {@link #abandon}. */
    public Fault<R, A> hold() {
        return arm(perform -> {
            hit.countDown();
            return released.join() ? Optional.of(perform.get()) : Optional.empty();
        });
    }

    /** Carries the request out, and keeps its answer waiting for {@link #release} or {@link #abandon}. */
    public Fault<R, A> holdAnswer() {
        return arm(perform -> {
            A answer = perform.get();
            hit.countDown();
            return released.join() ? Optional.of(answer) : Optional.empty();
        });
    }

    /** Breaks the connection, and the request has no effect. */
    public Fault<R, A> reset() {
        return arm(perform -> Optional.empty());
    }

    /** Carries the request out, and breaks the connection instead of answering. */
    public Fault<R, A> resetAfterEffect() {
        return arm(perform -> {
            requireNonNull(perform.get());
            return Optional.empty();
        });
    }

    /** Gives this answer, and the request has no effect. */
    public Fault<R, A> answer(A answer) {
        return arm(perform -> Optional.of(answer));
    }

    /** Waits until a request has met this fault. */
    public void awaitHit() throws InterruptedException {
        if (!hit.await(60, TimeUnit.SECONDS)) {
            throw new AssertionError("No request met the fault");
        }
    }

    /** Lets what is held go on. */
    public void release() {
        released.complete(true);
    }

    /** Breaks the connection of what is held. */
    public void abandon() {
        released.complete(false);
    }

    /** For the fake: whether this fault befalls the request. If it does, the fake must call {@link #apply}. */
    public synchronized boolean claims(R request) {
        if (effect == null || times == 0 || !chosen.test(request) || skip-- > 0) {
            return false;
        }
        times--;
        return true;
    }

    /**
     * For the fake: the answer to send, or nothing if it must break the connection.
     *
     * @param perform carries the request out
     */
    public Optional<A> apply(Supplier<A> perform) {
        Optional<A> answer = requireNonNull(effect).apply(perform);
        hit.countDown();
        return answer;
    }

    private Fault<R, A> arm(Function<Supplier<A>, Optional<A>> armed) {
        effect = armed;
        return this;
    }
}

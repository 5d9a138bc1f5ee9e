package dev.laneway.core.internal.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.store.Change;
import dev.laneway.core.store.MemoryStore;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.store.StoreException.Kind;
import dev.laneway.core.time.VirtualTime;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CommitLoopTest {
    private final VirtualTime time = new VirtualTime();
    private final Store contents = new MemoryStore();
    private final List<List<String>> commits = new CopyOnWriteArrayList<>();
    private final List<String> effects = new CopyOnWriteArrayList<>();
    private final AtomicInteger loads = new AtomicInteger();
    private final AtomicBoolean fenced = new AtomicBoolean();
    private volatile Consumer<List<String>> beforeCommit = keys -> {};
    private volatile Consumer<List<String>> afterCommit = keys -> {};
    private final CommitLoop<Memory> loop = new CommitLoop<>(
            0,
            store(),
            time,
            () -> {
                loads.incrementAndGet();
                return new Memory() {};
            },
            () -> fenced.set(true));

    @AfterEach
    void stop() {
        loop.stop();
    }

    @Test
    void jobsThatQueueUpShareACommitAndHaveTheirEffectsInOrderAfterIt() {
        beforeCommit = keys -> assertThat(effects).isEmpty();
        List<CompletableFuture<?>> results = List.of(ask("a"), tell("b"), ask("c"));
        start();

        assertThat(results).allMatch(result -> result.state() == Future.State.SUCCESS);
        assertThat(commits).containsExactly(List.of("a", "b", "c"));
        assertThat(effects).containsExactly("a", "b", "c");
    }

    @Test
    void requestsThatComeWhileAGroupRunsJoinItButOvertakeNoFact() {
        whileAGroupRuns(() -> List.of(ask("b"), tell("c"), ask("d")));

        assertThat(commits).containsExactly(List.of("a", "b"), List.of("c", "d"));
        assertThat(effects).containsExactly("a", "b", "c", "d");
    }

    @Test
    void aLateRequestThatTheStoreNeverTakesIsGivenUpAlone() {
        beforeCommit = keys -> {
            if (keys.contains("bad")) {
                fail(Kind.REJECTED);
            }
        };
        List<CompletableFuture<?>> late = whileAGroupRuns(() -> List.of(ask("bad"), ask("c")));

        assertThat(late.stream().map(Future::state)).containsExactly(Future.State.FAILED, Future.State.SUCCESS);
        assertThat(effects).containsExactly("a", "c");
    }

    @Test
    void aLoopThatIsAbandonedTakesNoLateRequest() {
        StoreException why = new StoreException(Kind.FENCED, "planted", null);
        List<CompletableFuture<?>> late = whileAGroupRuns(() -> List.of(ask("b"), loop.abandon(why)));

        assertThat(late.getFirst()).isCompletedExceptionally();
        assertThat(commits).containsExactly(List.of("a"));
    }

    @Test
    void aRefusedCommitFailsItsRequestsKeepsItsFactsAndCostsTheMemory() {
        beforeCommit = keys -> fail(Kind.UNAVAILABLE);
        CompletableFuture<?> request = ask("a");
        CompletableFuture<?> fact = tell("b");
        start();

        assertThat(request).isCompletedExceptionally();
        assertThat(fact).isNotDone();
        assertThat(loop.trouble()).isPresent();
        assertThat(loop.read(memory -> loads.get()).join()).isEqualTo(2);

        beforeCommit = keys -> {};
        time.advance(Duration.ofSeconds(1));
        assertThat(effects).containsExactly("b");
        assertThat(loop.trouble()).isEmpty();
    }

    @Test
    void aCommitThatWasStoredThoughItThrewHasItsEffectsOnce() {
        afterCommit = keys -> fail(Kind.UNKNOWN);
        CompletableFuture<?> request = ask("a");
        start();

        assertThat(request).isCompleted();
        assertThat(commits).containsExactly(List.of("a"));
        assertThat(effects).containsExactly("a");
    }

    @ParameterizedTest
    @EnumSource(names = {"REJECTED", "UNKNOWN"})
    void aJobThatTheStoreNeverTakesIsGivenUpAlone(Kind kind) {
        beforeCommit = keys -> {
            if (keys.contains("bad")) {
                fail(kind);
            }
        };
        List<CompletableFuture<?>> results = List.of(tell("a"), tell("bad"), ask("c"));
        start();

        assertThat(results.stream().map(Future::state))
                .containsExactly(Future.State.SUCCESS, Future.State.FAILED, Future.State.SUCCESS);
        assertThat(effects).containsExactly("a", "c");
        assertThat(loop.trouble()).isEmpty();
    }

    @Test
    void aJobThatThrowsHalfwayStoresNothingAndTheOthersRunOnFreshMemory() {
        CompletableFuture<?> before = ask("a");
        CompletableFuture<?> halfway = loop.post(Subject.NONE, (memory, transaction) -> {
            write(transaction, "half");
            throw new IllegalStateException("planted");
        });
        start();

        assertThat(before).isCompleted();
        assertThat(halfway).isCompletedExceptionally();
        assertThat(commits).containsExactly(List.of("a"));
        assertThat(loads).hasValue(3);
    }

    @Test
    void aRequestWhoseFateAFenceHidesIsNotCalledUnstored() {
        afterCommit = keys -> {
            contents.claim(0, "another");
            fail(Kind.UNKNOWN);
        };
        CompletableFuture<?> request = ask("a");
        start();

        assertThat(((StoreException) request.exceptionNow()).kind()).isEqualTo(Kind.UNKNOWN);
    }

    @Test
    void aLoopThatStoodStillTestsTheFenceBeforeItConfirms() {
        start();
        assertThat(loop.confirmed()).isCompleted();
        assertThat(commits).isEmpty();

        contents.claim(0, "another");
        time.pause(Duration.ofSeconds(10));
        CompletableFuture<?> confirmed = loop.confirmed();
        time.settle();

        assertThat(confirmed).isCompletedExceptionally();
        assertThat(fenced).isTrue();
    }

    @Test
    void aLoopWhoseShardWasTakenCommitsNothingMore() {
        start();
        contents.claim(0, "another");
        CompletableFuture<?> fact = tell("a");
        time.settle();

        assertThat(fact).isCompletedExceptionally();
        assertThat(ask("b")).isCompletedExceptionally();
        assertThat(commits).isEmpty();
        assertThat(fenced).isTrue();
        assertThat(loop.trouble()).isPresent();
    }

    @Test
    void aCommitThatHangsShowsAsTrouble() {
        CompletableFuture<Boolean> disk = new CompletableFuture<>();
        beforeCommit = keys -> disk.join();
        var unused = ask("a");
        start();
        time.advance(Duration.ofSeconds(61));
        assertThat(loop.trouble()).get().asString().contains("stuck");

        disk.complete(true);
        time.settle();
        assertThat(loop.trouble()).isEmpty();
    }

    private void start() {
        loop.start(time);
        time.settle();
    }

    /** Starts the loop with a job that writes "a", during whose first run the others come. */
    private List<CompletableFuture<?>> whileAGroupRuns(Supplier<List<CompletableFuture<?>>> others) {
        List<CompletableFuture<?>> results = new CopyOnWriteArrayList<>();
        var unused = loop.post(Subject.NONE, (memory, transaction) -> {
            write(transaction, "a");
            if (results.isEmpty()) {
                results.addAll(others.get());
            }
        });
        start();
        return results;
    }

    private CompletableFuture<?> ask(String key) {
        return loop.call(Subject.NONE, (memory, transaction) -> {
            write(transaction, key);
            return key;
        });
    }

    private CompletableFuture<?> tell(String key) {
        return loop.post(Subject.NONE, (memory, transaction) -> write(transaction, key));
    }

    private void write(Transaction transaction, String key) {
        transaction.write(new Change.PutValue("space", key, ""));
        transaction.afterCommit(() -> effects.add(key));
    }

    private static void fail(Kind kind) {
        throw new StoreException(kind, "planted", null);
    }

    private Store store() {
        return (Store) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Store.class}, (self, method, arguments) -> {
                    boolean isCommit = method.getName().equals("commit");
                    List<String> keys = isCommit
                            ? ((List<?>) arguments[2])
                                    .stream()
                                            .map(change -> ((Change.PutValue) change).key())
                                            .toList()
                            : List.of();
                    try {
                        if (isCommit) {
                            beforeCommit.accept(keys);
                        }
                        Object result = method.invoke(contents, arguments);
                        if (!keys.isEmpty()) {
                            commits.add(keys);
                            afterCommit.accept(keys);
                        }
                        return result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }
}

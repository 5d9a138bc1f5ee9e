package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.laneway.core.message.Entry;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Epoch;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.store.StoreException.Kind;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A store that outlasts its engines, and that a test can break. */
public final class FaultyStore implements AutoCloseable {
    /** The message of every failure but that of a full disk. */
    public static final String PLANTED = "A planted fault.";

    private static final Set<String> WRITES = Set.of("commit", "renew", "reserveNumbers", "writeFile");

    /** Every commit that took effect. */
    public final List<List<Change>> commits = new CopyOnWriteArrayList<>();

    /** The store behind the faults. */
    public volatile Store contents;

    private final Supplier<? extends Store> opener;
    private final Queue<Planned> planned = new ConcurrentLinkedQueue<>();
    private final Multiset<String> failingCalls = ConcurrentHashMultiset.create();
    private final Multiset<String> throwingSpaces = ConcurrentHashMultiset.create();
    private final Multiset<String> calls = ConcurrentHashMultiset.create();
    private final Map<String, CountDownLatch> held = new ConcurrentHashMap<>();
    private final AtomicInteger failures = new AtomicInteger();
    private final AtomicInteger users = new AtomicInteger();
    private volatile Predicate<Change> rejected = change -> false;
    private volatile boolean full;
    private AtomicBoolean killed = new AtomicBoolean();

    /** The store is opened anew whenever its last engine has closed it. */
    FaultyStore(Supplier<? extends Store> opener) {
        this.opener = opener;
        contents = opener.get();
    }

    public static List<Entry> openMessages(Store store) {
        List<Long> open = new ArrayList<>();
        store.scanOpen(message -> open.add(message.number()));
        return open.stream().map(number -> store.message(number).orElseThrow()).toList();
    }

    /** Writes are refused until it is {@linkplain #mend mended}. */
    public void fill() {
        full = true;
    }

    /** From now on, no commit is taken that holds this text in a message, a value or a log. */
    public void reject(String text) {
        rejected = change -> switch (change) {
            case Change.AddMessage(Entry entry) -> entry.message().text().contains(text);
            case Change.PutValue put -> put.value().contains(text);
            case Change.AppendLog append -> append.entry().contains(text);
            default -> false;
        };
    }

    /** The next commit that holds a change of this kind fails. */
    public void failNext(Class<? extends Change> kind, Failure failure) {
        planned.add(new Planned(kind, failure));
    }

    /** The next calls of the {@link Store} method with this name fail, and do nothing. */
    public void failCalls(String method, int count) {
        failingCalls.add(existing(method), count);
    }

    /** The next reads of the values in this space throw what no caller expects. */
    public void throwOnReading(String space, int count) {
        throwingSpaces.add(space, count);
    }

    /** Calls of the {@link Store} method with this name block until the result is run. */
    public Runnable hold(String method) {
        CountDownLatch gate = new CountDownLatch(1);
        held.put(existing(method), gate);
        return gate::countDown;
    }

    /** Ends every fault but the rejection of a text. */
    public void mend() {
        full = false;
        planned.clear();
        failingCalls.clear();
        throwingSpaces.clear();
        held.values().forEach(CountDownLatch::countDown);
    }

    /** How many calls have been made to fail. */
    public int failures() {
        return failures.get();
    }

    /** How often engines have called the {@link Store} method with this name. */
    public int calls(String method) {
        return calls.count(existing(method));
    }

    @Override
    public void close() {
        contents.close();
    }

    /** Whatever the engine that has it open commits from now on vanishes. */
    void kill() {
        killed.set(true);
    }

    /** Opens it for an engine. */
    Store open() {
        AtomicBoolean dead = killed();
        users.incrementAndGet();
        return (Store) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Store.class},
                (self, method, arguments) ->
                        dead.get() && method.getName().equals("commit") ? null : call(method, arguments));
    }

    /** Passes values on until the next {@link #kill}. */
    <T> Consumer<T> whileAlive(Consumer<T> consumer) {
        AtomicBoolean dead = killed();
        return value -> {
            if (!dead.get()) {
                consumer.accept(value);
            }
        };
    }

    private AtomicBoolean killed() {
        if (killed.get()) {
            killed = new AtomicBoolean();
        }
        return killed;
    }

    @SuppressWarnings("unchecked")
    private Object call(Method method, Object[] arguments) throws Throwable {
        String name = method.getName();
        calls.add(name);
        Optional.ofNullable(held.get(name)).ifPresent(Uninterruptibles::awaitUninterruptibly);
        if (full && WRITES.contains(name)) {
            throw failure(Kind.UNAVAILABLE, "The disk is full.");
        }
        if (failingCalls.remove(name)) {
            throw failure(Kind.UNAVAILABLE, PLANTED);
        }
        if (name.equals("values") && throwingSpaces.remove(arguments[0])) {
            failures.incrementAndGet();
            throw new IllegalStateException(PLANTED);
        }
        if (name.equals("commit")) {
            commit((Epoch) arguments[0], (Long) arguments[1], (List<Change>) arguments[2]);
        } else if (!name.equals("close")) {
            try {
                return method.invoke(contents, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        } else if (users.decrementAndGet() == 0) {
            contents.close();
            contents = opener.get();
        }
        return null;
    }

    private void commit(Epoch epoch, long sequence, List<Change> changes) {
        if (changes.stream().anyMatch(rejected)) {
            throw failure(Kind.REJECTED, PLANTED);
        }
        Failure failure = List.copyOf(planned).stream()
                .filter(plan -> changes.stream().anyMatch(plan.kind::isInstance) && planned.remove(plan))
                .map(Planned::failure)
                .findFirst()
                .orElse(null);
        if (failure == null || failure == Failure.UNKNOWN_AND_STORED) {
            contents.commit(epoch, sequence, changes);
            commits.add(List.copyOf(changes));
        }
        if (failure != null) {
            throw failure(failure == Failure.REFUSED ? Kind.UNAVAILABLE : Kind.UNKNOWN, PLANTED);
        }
    }

    private StoreException failure(Kind kind, String message) {
        failures.incrementAndGet();
        return new StoreException(kind, message, null);
    }

    private static String existing(String method) {
        assertThat(Store.class.getMethods()).extracting(Method::getName).contains(method);
        return method;
    }

    /** How one commit fails. */
    public enum Failure {
        REFUSED,
        UNKNOWN_AND_STORED,
        UNKNOWN_AND_LOST
    }

    private record Planned(Class<? extends Change> kind, Failure failure) {}
}

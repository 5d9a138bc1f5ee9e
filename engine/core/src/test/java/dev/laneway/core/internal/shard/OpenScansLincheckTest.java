package dev.laneway.core.internal.shard;

import dev.laneway.core.lincheck.LincheckTest;
import dev.laneway.core.store.OpenMessage;
import dev.laneway.core.store.Store;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jetbrains.lincheck.datastructures.Operation;

/** A shard that shares a scan still sees all that was stored before it asked, and sees it once. */
public final class OpenScansLincheckTest extends LincheckTest {
    private final AtomicInteger commits = new AtomicInteger();
    private final OpenScans scans = new OpenScans(
            (Store) Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Store.class}, (store, method, arguments) -> {
                        if (method.getName().equals("scanOpen")) {
                            list(arguments[0]);
                        }
                        // Lincheck calls equals.
                        return false;
                    }),
            Integer::parseInt);

    @Operation
    public void commit() {
        commits.incrementAndGet();
    }

    @Operation(nonParallelGroup = "shard 0")
    public List<Long> loadShard0() {
        return load(0);
    }

    @Operation(nonParallelGroup = "shard 1")
    public List<Long> loadShard1() {
        return load(1);
    }

    private List<Long> load(int shard) {
        List<Long> seen = new ArrayList<>();
        scans.scan(shard, message -> seen.add(message.number()));
        return seen;
    }

    /** Each shard has one message, whose number says how many commits the scan has seen. */
    @SuppressWarnings("unchecked")
    private void list(Object visitor) {
        int number = commits.get();
        for (String session : List.of("0", "1")) {
            ((Consumer<OpenMessage>) visitor).accept(new OpenMessage(number, session, "", "", List.of(), null, 0, 0));
        }
    }
}

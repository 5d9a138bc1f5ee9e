package dev.laneway.core.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import dev.laneway.core.api.OutboxItem;
import dev.laneway.core.store.MemoryStore;
import dev.laneway.core.store.Store;
import dev.laneway.sdk.Attachment;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A scenario on a {@link RichChannel}, which knows each file that the engine has written. */
abstract class RichScenario extends Scenario {
    final RichChannel rich = new RichChannel(time);
    private final List<String> written;

    RichScenario() {
        this(new MemoryStore(), new CopyOnWriteArrayList<>());
    }

    private RichScenario(Store memory, List<String> written) {
        super(() -> noting(memory, written));
        this.written = written;
        channel = rich;
    }

    private static Store noting(Store memory, List<String> written) {
        return (Store) Proxy.newProxyInstance(
                Store.class.getClassLoader(), new Class<?>[] {Store.class}, (self, method, arguments) -> {
                    if (method.getName().equals("writeFile")) {
                        written.add((String) arguments[0]);
                    }
                    try {
                        return method.invoke(memory, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    static Attachment file(String name, String content) {
        return Attachment.of(name, "text/plain", content.getBytes(UTF_8));
    }

    /** The ids of the files that the store holds, whether or not a commit has added them. */
    List<String> filesInStore() {
        time.settle();
        return written.stream()
                .filter(id -> store.contents.openFile(id).isPresent())
                .toList();
    }

    List<String> shown() {
        time.settle();
        return rich.shown;
    }

    void sendFile(String name, String content) {
        run().act(turn -> turn.reply().sendFile(file(name, content)));
    }

    OutboxItem undelivered() {
        time.settle();
        return Iterables.getOnlyElement(laneway.outbox().list(10).stream()
                .filter(OutboxItem::undelivered)
                .toList());
    }
}

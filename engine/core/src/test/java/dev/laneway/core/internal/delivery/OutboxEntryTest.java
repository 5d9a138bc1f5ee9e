package dev.laneway.core.internal.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.internal.documents.Documents;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.StoredFile;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import dev.laneway.sdk.Route;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OutboxEntryTest {
    private static final Route ROUTE = Route.of("chat", "ana");

    private static Documents<OutboxEntry> holding(String json) {
        Store store = (Store) Proxy.newProxyInstance(
                Store.class.getClassLoader(),
                new Class<?>[] {Store.class},
                (self, method, arguments) -> Optional.of(json));
        return new Documents<>(store, "outbox", OutboxEntry.class);
    }

    @Test
    void anEntryOfFormatOneIsReadAsOneTextPart() {
        String json = """
                {"number":7,"route":{"channel":"chat","account":"default","chat":"ana","thread":null},
                 "text":"Hello","inReplyTo":"m1","urgent":true,"createdAt":9}""";

        assertThat(holding(json).get("7"))
                .contains(new OutboxEntry(
                        7,
                        ROUTE,
                        List.of(new ReplyPart.Text("Hello")),
                        new Threading("m1", List.of("m1"), true),
                        0,
                        true,
                        9));
        assertThat(holding(json).get("7").orElseThrow().key(1).text()).isEqualTo("9-7-1");
    }

    @Test
    void everyKindOfPartIsStored() {
        List<ReplyPart> parts = List.of(
                new ReplyPart.Text("Here."),
                new ReplyPart.File(new StoredFile("f1", "plan.pdf", "application/pdf", 3)),
                new ReplyPart.Question("q1", "Go on?", List.of("yes", "no")));
        OutboxEntry entry =
                new OutboxEntry(7, ROUTE, parts, new Threading("m2", List.of("m1", "m2"), false), 5, false, 9);

        String json = ((Change.PutValue) holding("").put("7", entry)).value();

        assertThat(json).contains("\"kind\":\"text\"", "\"kind\":\"file\"", "\"kind\":\"question\"");
        assertThat(holding(json).get("7")).contains(entry);
    }
}

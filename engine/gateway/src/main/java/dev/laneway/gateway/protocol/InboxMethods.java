package dev.laneway.gateway.protocol;

import dev.laneway.core.api.InboxAdmin;
import dev.laneway.core.message.Excerpts;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The admin's methods for the inbox. They show no payload, since a platform's raw event may hold a secret. */
final class InboxMethods {
    private final InboxAdmin inbox;

    InboxMethods(InboxAdmin inbox) {
        this.inbox = inbox;
    }

    void addTo(Methods methods) {
        methods.forAdmin(
                "inbox.list",
                call -> Map.of(
                        "events",
                        inbox.list(call.params().limit(100, 10_000)).stream()
                                .map(EventJson::of)
                                .toList()));
        methods.forAdmin("inbox.retry", call -> change(call.params(), "retried", inbox::retry, inbox::retryAll));
        methods.forAdmin(
                "inbox.discard", call -> change(call.params(), "discarded", inbox::discard, inbox::discardAll));
    }

    private static Map<String, ?> change(Params params, String verdict, LongPredicate one, IntSupplier all) {
        int count =
                params.node().path("all").booleanValue(false) ? all.getAsInt() : one.test(params.number("id")) ? 1 : 0;
        return Map.of(verdict, count > 0, "count", count);
    }

    private record EventJson(
            long id,
            String channel,
            String chat,
            int bytes,
            long receivedAt,
            boolean setAside,
            @Nullable String problem) {
        static EventJson of(InboxAdmin.Item item) {
            return new EventJson(
                    item.id(),
                    item.channel(),
                    Excerpts.oneLine(item.chat(), Wire.EXCERPT_LENGTH),
                    item.bytes(),
                    item.receivedAt().toEpochMilli(),
                    item.setAside(),
                    Wire.unlessEmpty(item.problem()));
        }
    }
}

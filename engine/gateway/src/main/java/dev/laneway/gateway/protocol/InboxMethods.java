package dev.laneway.gateway.protocol;

import dev.laneway.core.api.InboxAdmin;
import dev.laneway.core.message.Excerpts;
import java.util.Map;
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
        methods.forAdmin("inbox.retry", call -> call.params().changeOneOrAll("retried", inbox::retry, inbox::retryAll));
        methods.forAdmin(
                "inbox.discard", call -> call.params().changeOneOrAll("discarded", inbox::discard, inbox::discardAll));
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

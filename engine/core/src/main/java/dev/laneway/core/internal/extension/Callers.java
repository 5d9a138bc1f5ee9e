package dev.laneway.core.internal.extension;

import dev.laneway.core.message.Message;
import dev.laneway.sdk.Caller;
import java.util.List;

/** Says who is calling, from what the engine has stored. */
public final class Callers {
    private Callers() {}

    /** The first person who wrote one of a run's messages, or else the engine. A summary hides its senders, so it counts as no admin's. */
    public static Caller of(List<Message> messages) {
        List<Message> people = messages.stream().filter(Message::isFromPeople).toList();
        Message first = people.stream()
                .filter(message -> !message.isSummary())
                .findFirst()
                .orElseGet(messages::getFirst);
        return new Caller(
                first.sender(),
                first.route(),
                first.session(),
                !people.isEmpty()
                        && people.stream()
                                .allMatch(message -> message.content().details().isFromAdmin()),
                first.origin().group(),
                first.content().details().attributes());
    }
}

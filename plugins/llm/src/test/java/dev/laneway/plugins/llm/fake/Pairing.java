package dev.laneway.plugins.llm.fake;

import dev.laneway.plugins.llm.fake.ModelRequest.Message;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The rule that all hosted services share: each call has one result, before any other message. */
final class Pairing {
    private Pairing() {}

    /** Each function gives the service's refusal for the id of a call. */
    static void check(
            List<Message> messages, Function<String, Refusal> withoutCall, Function<String, Refusal> withoutResult) {
        Set<String> open = new LinkedHashSet<>();
        for (Message message : messages) {
            if (message.role().equals("tool")) {
                if (!open.remove(message.resultOf())) {
                    throw withoutCall.apply(message.resultOf());
                }
            } else if (!open.isEmpty()) {
                break;
            }
            message.calls().forEach(call -> open.add(call.id()));
        }
        if (!open.isEmpty()) {
            throw withoutResult.apply(open.iterator().next());
        }
    }
}

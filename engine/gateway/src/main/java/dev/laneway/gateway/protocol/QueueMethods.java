package dev.laneway.gateway.protocol;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.laneway.core.Laneway;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.time.Timekeeper;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The admin's method that says who waits, since when and for what. */
final class QueueMethods {
    private static final long MESSAGES_LISTED = 100;

    private final Laneway laneway;
    private final Timekeeper time;

    QueueMethods(Laneway laneway, Timekeeper time) {
        this.laneway = laneway;
        this.time = time;
    }

    void addTo(Methods methods) {
        methods.forAdmin("queue.list", methods.large(this::queues));
    }

    private Queues queues(Call call) {
        Optional<String> named = call.params().optionalText("sessionKey").map(call.identity()::engineKey);
        int limit = call.params().limit(100, 1000);
        List<SessionView> busy = named.isPresent()
                ? laneway.session(named.get()).filter(view -> !view.open().isEmpty()).stream()
                        .toList()
                : laneway.busySessions("", limit + 1);
        long most = named.isPresent() ? Long.MAX_VALUE : MESSAGES_LISTED;
        long messages = Math.clamp(call.params().optionalNumber("messages").orElse(most), 0, most);
        return new Queues(
                time.wallClock(),
                busy.stream().limit(limit).map(view -> queue(view, messages)).toList(),
                busy.size() > limit);
    }

    private SessionQueue queue(SessionView view, long limit) {
        Set<Long> steers = StateLabel.steersForLiveRun(view);
        return new SessionQueue(
                view.key(),
                TaskName.of(laneway, view.key()),
                view.run().map(Run::of).orElse(null),
                view.waitsFor()
                        .map(wait -> new WaitJson(Wire.id(wait.cause()), Wire.unlessEmpty(wait.name())))
                        .orElse(null),
                view.open().size(),
                view.open().stream()
                        .limit(limit)
                        .map(status -> Open.of(status, steers))
                        .toList(),
                DiagnosisJson.of(view.key(), view));
    }

    private record Queues(long now, List<SessionQueue> sessions, boolean hasMore) {}

    private record SessionQueue(
            String sessionKey,
            @Nullable TaskName task,
            @Nullable Run run,
            @Nullable WaitJson waitsFor,
            int open,
            List<Open> messages,
            @Nullable DiagnosisJson diagnosis) {}

    private record WaitJson(String cause, @Nullable String name) {}

    private record Open(
            @JsonUnwrapped StateJson state,
            String senderId,
            @Nullable Boolean awaitsStep) {
        static Open of(MessageStatus status, Set<Long> steers) {
            return new Open(
                    StateJson.of(
                            Reader.of(Identity.ADMIN, status.message().session()),
                            status,
                            status.message().content().excerpt(Wire.EXCERPT_LENGTH)),
                    status.message().sender().id(),
                    Wire.onlyIf(steers.contains(status.entry().number())));
        }
    }

    private record Run(
            String runId,
            long number,
            String runtime,
            String lane,
            long ageMs,
            @Nullable String activity) {
        static Run of(SessionView.ActiveRun run) {
            return new Run(
                    run.id().leadId(),
                    run.id().number(),
                    run.runtime(),
                    run.lane(),
                    run.ageMs(),
                    Wire.unlessEmpty(run.activity()));
        }
    }
}

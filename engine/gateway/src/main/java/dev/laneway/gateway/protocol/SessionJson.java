package dev.laneway.gateway.protocol;

import dev.laneway.core.message.Mode;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.session.SessionView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The protocol's {@code <session>}. */
record SessionJson(
        String key,
        String agentId,
        String kind,
        String status,
        boolean hasActiveRun,
        List<String> activeRunIds,
        int waiting,
        @Nullable String sessionId,
        @Nullable Long updatedAt,
        @Nullable String queueMode,
        @Nullable DiagnosisJson diagnosis) {
    /** @param view null for a session to which nothing was ever sent */
    static SessionJson of(String key, @Nullable SessionView view) {
        if (view == null) {
            return new SessionJson(
                    key, SessionKey.agentOf(key), "direct", "idle", false, List.of(), 0, null, null, null, null);
        }
        Mode stored = view.record().override().mode();
        return new SessionJson(
                key,
                SessionKey.agentOf(key),
                "direct",
                view.run().isPresent() ? "running" : "idle",
                view.run().isPresent(),
                view.run().map(run -> run.id().leadId()).stream().toList(),
                view.waiting().size(),
                view.record().conversation(),
                view.record().updatedAt(),
                stored == null ? null : stored.id(),
                DiagnosisJson.of(key, view));
    }
}

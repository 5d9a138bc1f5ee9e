package dev.laneway.gateway.protocol;

import dev.laneway.core.event.Diagnosis;
import dev.laneway.core.session.SessionView;
import org.jspecify.annotations.Nullable;

/** The protocol's {@code <diagnosis>}. */
record DiagnosisJson(
        String sessionKey,
        String condition,
        String activity,
        long ageMs,
        long silentMs,
        int queueDepth,
        String recovery,
        long at) {
    static DiagnosisJson of(String key, Diagnosis found) {
        return new DiagnosisJson(
                key,
                found.condition().id(),
                found.activity(),
                found.ageMs(),
                found.silentMs(),
                found.queueDepth(),
                found.recovery().id(),
                found.at().toEpochMilli());
    }

    static @Nullable DiagnosisJson of(String key, SessionView view) {
        return view.diagnosis().map(found -> of(key, found)).orElse(null);
    }
}

package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.core.api.Reloads;
import dev.laneway.sdk.SetupException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies the configuration file, and says how it differs from what is in force. */
final class ReloadMethods {
    private ReloadMethods() {}

    static void addTo(Methods methods, Laneway laneway, Audience audience) {
        methods.forAdmin("config.reload", call -> {
            call.params().texts("seenKeys").ifPresent(seen -> {
                FileState file = fileState(laneway);
                if (file.problem() == null && !seen.equals(file.needReload())) {
                    throw Refusal.changed("The configuration file has changed again.");
                }
            });
            Reloads.Report report;
            try {
                report = laneway.reloads().apply();
            } catch (SetupException refused) {
                throw Refusal.invalid(refused.getMessage() + "\nNothing was changed.");
            }
            audience.changed();
            return new Reloaded(
                    report.keys().reloadable(),
                    report.keys().needRestart(),
                    Changed.all(report.agents()),
                    Changed.all(report.accounts()),
                    report.cancelled());
        });
    }

    static FileState fileState(Laneway laneway) {
        try {
            Reloads.Difference keys = laneway.reloads().difference();
            return new FileState(keys.reloadable(), keys.needRestart(), null);
        } catch (SetupException unreadable) {
            return new FileState(List.of(), List.of(), unreadable.getMessage());
        }
    }

    record FileState(
            List<String> needReload,
            List<String> needRestart,
            @Nullable String problem) {}

    private record Reloaded(
            List<String> applied,
            List<String> needRestart,
            List<Changed> agents,
            List<Changed> accounts,
            int cancelled) {}

    private record Changed(String id, String change) {
        static List<Changed> all(Map<String, Reloads.Change> changes) {
            return changes.entrySet().stream()
                    .map(it -> new Changed(it.getKey(), it.getValue().name().toLowerCase(Locale.ROOT)))
                    .toList();
        }
    }
}

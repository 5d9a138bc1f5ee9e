package dev.laneway.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.OpenMessage;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.SessionSummary;
import dev.laneway.core.store.Store;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a store answers to every kind of read, for comparing two stores. */
final class Contents {
    private static final int ALL = 10_000;

    private Contents() {}

    /** @param probes asked for as keys and as prefixes, beside the keys that the store lists */
    static void assertSame(Store actual, Store expected, Collection<String> probes) {
        Map<String, Object> found = of(actual, probes);
        Map<String, Object> wanted = of(expected, probes);
        wanted.forEach(
                (read, answer) -> assertThat(found.get(read)).as("%s", read).isEqualTo(answer));
        assertThat(found.keySet()).containsExactlyElementsOf(wanted.keySet());
    }

    private static Map<String, Object> of(Store store, Collection<String> probes) {
        Map<String, Object> read = new LinkedHashMap<>();
        List<OpenMessage> open = new ArrayList<>();
        store.scanOpen(open::add);
        read.put("open", open);
        read.put("runs", Set.copyOf(store.openRuns()));
        List<HistoryItem> items = store.historyAfter(null, 0, ALL, Long.MAX_VALUE);
        read.put("items", items);
        items.forEach(item -> read.put("steps " + item.number(), store.steps(item.number())));
        for (SessionRecord session : store.sessions("", 0, ALL)) {
            read.put("session " + session.key(), store.lookUp(Set.of(session.key()), Set.of()));
            read.put("history " + session.key(), store.history(session.key(), 0, 5, 3000));
        }
        for (String space : store.spaces("")) {
            read.put("values " + space, List.copyOf(store.values(space, "", ALL).entrySet()));
            read.put("last " + space, store.lastValues(space, 2));
            read.put("log " + space, store.log(space, Long.MAX_VALUE, ALL));
        }
        read.put("look-up", store.lookUp(Set.copyOf(probes), Set.copyOf(probes)));
        for (String probe : probes) {
            List<SessionSummary> summaries = new ArrayList<>();
            store.scanSessions(probe, true, summaries::add);
            read.put(
                    "probe " + probe,
                    List.of(
                            summaries,
                            store.sessions(probe, 0, ALL),
                            store.spaces(probe),
                            store.value("x", probe),
                            List.copyOf(store.values("x", probe, 3).entrySet()),
                            store.log(probe, Long.MAX_VALUE, ALL),
                            store.logSize(probe)));
        }
        return read;
    }
}

package dev.laneway.core.internal.records;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.math.IntMath;
import dev.laneway.core.store.SessionSummary;
import dev.laneway.core.store.Store;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Finds sessions by words. It compares here and not in the store, so that every store finds the same. */
final class SessionSearch {
    private static final Pattern ACCENTS = Pattern.compile("\\p{Mn}+");

    private final Store store;
    private final List<String> words;
    private final boolean withTasks;

    SessionSearch(Store store, String typed, boolean withTasks) {
        this.store = store;
        this.withTasks = withTasks;
        words = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToList(fold(typed));
    }

    List<SessionSummary> page(List<String> keyPrefixes, int offset, int limit) {
        int needed = IntMath.saturatedAdd(offset, limit);
        return keyPrefixes.stream()
                .flatMap(prefix -> first(prefix, needed).stream())
                .sorted(Comparator.comparingLong(SessionSummary::updatedAt).reversed())
                .skip(offset)
                .limit(limit)
                .toList();
    }

    private List<SessionSummary> first(String prefix, int count) {
        List<SessionSummary> found = new ArrayList<>();
        store.scanSessions(prefix, withTasks, session -> {
            if (words.isEmpty() || matches(session, prefix)) {
                found.add(session);
            }
            return found.size() < count;
        });
        return found;
    }

    private boolean matches(SessionSummary session, String prefix) {
        String text = fold(session.key().substring(prefix.length())
                + session.lastSender()
                        .map(last ->
                                " " + last.sender().name() + " " + last.sender().id())
                        .orElse(""));
        return words.stream().allMatch(text::contains);
    }

    private static String fold(String text) {
        return ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
    }
}

package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.core.store.HistoryItem;
import java.util.ArrayList;
import java.util.List;

/**
 * The stored items of a conversation whose numbers are from one to below another.
 *
 * @param items oldest first
 * @param hasOlder whether the conversation has items below {@code from}
 */
record StoredPage(List<HistoryItem> items, long from, long before, boolean hasOlder) {
    private static final int FIRST_READ = 4;

    /**
     * Reads back from {@code before} to {@code from}, and stops sooner at the limit or at the most text that an answer holds.
     * A page that is open mostly wants only the last few items, so the reads begin small.
     */
    static StoredPage read(Laneway laneway, String session, long from, long before, int limit) {
        List<HistoryItem> newestFirst = new ArrayList<>();
        long room = ChatHistory.MAX_CHARACTERS;
        long below = before;
        for (int size = from == 0 ? limit + 1 : FIRST_READ; ; size = Math.min(4 * size, limit + 1)) {
            List<HistoryItem> read = laneway.history(session, below, size, Math.max(1, room));
            for (HistoryItem item : read.reversed()) {
                if (item.number() < from || newestFirst.size() == limit || room <= 0) {
                    return new StoredPage(newestFirst.reversed(), item.number() < from ? from : below, before, true);
                }
                newestFirst.add(item);
                room -= item.text().length();
                below = item.number();
            }
            if (read.size() < size && (room > 0 || read.isEmpty())) {
                return new StoredPage(newestFirst.reversed(), from, before, false);
            }
        }
    }

    boolean isLatest() {
        return before == Long.MAX_VALUE;
    }

    boolean spans(long number) {
        return number >= from && number < before;
    }
}

package dev.laneway.plugins.imessage;

import dev.laneway.jsonrpc.JsonRpcChild;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Reads the messages in the order of their rows. Reading confirms and changes nothing. */
record Database(JsonRpcChild child) {
    private static final int PAGE = 100;

    Page after(long row) throws IOException, InterruptedException {
        return read(row, PAGE, true);
    }

    Optional<Row> firstAfter(long row) throws IOException, InterruptedException {
        Page page = read(row, 1, false);
        while (page.rows().isEmpty() && page.hasMore()) {
            page = read(page.end(), 1, false);
        }
        return page.rows().stream().findFirst();
    }

    /** Found by halving, since imsg does not say, and a person's database may hold a million messages. */
    Optional<Row> last() throws IOException, InterruptedException {
        Optional<Row> last = Optional.empty();
        long low = 0;
        long high = Integer.MAX_VALUE;
        while (low < high) {
            long middle = last.isEmpty() ? 0 : (low + high) / 2;
            Optional<Row> found = firstAfter(middle);
            if (found.isPresent()) {
                last = found;
                low = Math.max(middle + 1, found.get().number());
            } else {
                high = middle;
            }
        }
        return last;
    }

    /** Neither a row nor, on newer versions of macOS, its chat names the service. This call does, also for a received one. */
    boolean cameByImessage(Row row) throws IOException, InterruptedException {
        String service = child.call("message.send_status", Map.of("guid", row.guid()), Imsg.READ_LIMIT)
                .path("service")
                .stringValueOpt()
                .orElse(row.chat());
        return service.startsWith("iMessage");
    }

    private Page read(long after, int limit, boolean withFiles) throws IOException, InterruptedException {
        JsonNode page = child.call(
                "messages.after",
                Map.of("since_rowid", after, "limit", limit, "attachments", withFiles),
                Imsg.READ_LIMIT);
        long end = page.path("next_rowid").asLong(after);
        return new Page(
                page.path("messages").valueStream().map(Row::new).toList(),
                end,
                end > after && page.path("has_more").asBoolean(false));
    }

    /** @param end the last row that was looked at, which may be one that is not shown */
    record Page(List<Row> rows, long end, boolean hasMore) {}
}

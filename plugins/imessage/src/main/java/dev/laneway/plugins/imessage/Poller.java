package dev.laneway.plugins.imessage;

import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboxEvent;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores new messages, and only then moves the cursor. After a crash between the two, the engine knows the repeats. */
final class Poller {
    private static final Logger LOG = LoggerFactory.getLogger(Poller.class);
    private static final String CURSOR = "cursor";

    private final Database database;
    private final ChannelContext context;
    private final Duration settling;
    private String stored;
    private boolean isDegraded;

    /** Blocks on a first start, until it is known where the history ends. */
    Poller(Database database, ChannelContext context, Duration settling) throws IOException, InterruptedException {
        this.database = database;
        this.context = context;
        this.settling = settling;
        stored = context.state().get(CURSOR).orElse("");
        if (stored.isEmpty()) {
            stored = Cursor.behind(database.last(), Instant.now()).text();
            context.state().put(CURSOR, stored);
        }
    }

    /** Reads to the end of the database. */
    void poll() throws IOException, InterruptedException {
        try {
            boolean hasMore = true;
            while (hasMore) {
                hasMore = readPage();
            }
            if (isDegraded) {
                isDegraded = false;
                context.report(new Health.Healthy());
            }
        } catch (IOException e) {
            if (database.child().isLost()) {
                throw e;
            }
            isDegraded = true;
            context.report(new Health.Degraded("Receiving has paused. " + e.getMessage()));
        }
    }

    private boolean readPage() throws IOException, InterruptedException {
        Cursor cursor = Cursor.parse(stored);
        Database.Page page = database.after(cursor.position());
        List<Row> rows = page.rows();
        long end = page.end();
        // Messages fills a row in over a moment: its chat, its files, and whether it is one's own.
        if (!rows.isEmpty()) {
            Thread.sleep(settling);
            Database.Page settled = database.after(cursor.position());
            rows = settled.rows().stream()
                    .filter(row -> row.number() <= page.end())
                    .toList();
            end = Math.min(end, settled.end());
        }
        // Asked last, so that it covers what was just read.
        if (cursor.lastRow() > 0
                && database.firstAfter(cursor.lastRow() - 1)
                        .filter(cursor::isLast)
                        .isEmpty()) {
            LOG.info("The last message that was read is gone, or Messages has another database. Looking for new ones.");
            cursor.rewind(database.last().map(Row::number).orElse(0L));
            save(cursor);
            return true;
        }
        List<InboxEvent> events = new ArrayList<>();
        for (Row row : rows) {
            if (cursor.isNewFromOthers(row) && hasTrustedSender(row)) {
                try {
                    events.add(new InboxEvent(row.chat(), row.json().toString()));
                } catch (IllegalArgumentException tooLarge) {
                    // It would never fit, and the cursor would never pass it.
                    LOG.warn("Row {} of Messages is passed over. {}", row.number(), tooLarge.getMessage());
                }
            }
            cursor.pass(row, Instant.now());
        }
        if (!events.isEmpty()) {
            context.inbox().put(events);
        }
        cursor.moveTo(end);
        save(cursor);
        return page.hasMore();
    }

    private boolean hasTrustedSender(Row row) throws IOException, InterruptedException {
        boolean isTrusted = database.cameByImessage(row);
        if (!isTrusted) {
            LOG.info("Ignored a message that did not come by iMessage, since its sender may be forged.");
        }
        return isTrusted;
    }

    private void save(Cursor cursor) throws IOException, InterruptedException {
        String text = cursor.text();
        if (!text.equals(stored)) {
            context.state().put(CURSOR, text);
            stored = text;
        }
    }
}

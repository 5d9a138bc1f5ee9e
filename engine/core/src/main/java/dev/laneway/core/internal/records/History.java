package dev.laneway.core.internal.records;

import com.google.common.collect.AbstractIterator;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.delivery.ReplyFiles;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.message.Via;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.Store;
import jakarta.inject.Inject;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Goes through stored history a page at a time, so that neither memory nor any commit grows with it. */
final class History {
    private static final int PAGE_ITEMS = 1000;
    private static final int PAGE_CHARACTERS = 4 << 20;

    private final Store store;
    private final Commits commits;
    private final ReplyFiles files;
    private final EventStream events;

    @Inject
    History(Store store, Commits commits, ReplyFiles files, EventStream events) {
        this.events = events;
        this.store = store;
        this.commits = commits;
        this.files = files;
    }

    /**
     * The pages above a number, each read when it is asked for.
     *
     * @param session null for all sessions
     */
    Iterable<List<HistoryItem>> pages(@Nullable String session, long after) {
        return () -> new AbstractIterator<>() {
            private long last = after;

            @Override
            protected @Nullable List<HistoryItem> computeNext() {
                List<HistoryItem> page = store.historyAfter(session, last, PAGE_ITEMS, PAGE_CHARACTERS);
                if (page.isEmpty()) {
                    return endOfData();
                }
                last = page.getLast().number();
                return page;
            }
        };
    }

    /** Deletes replies with their files, and messages with the summaries that are numbered after them. */
    void delete(List<HistoryItem> items) {
        commit(transaction -> {
            for (HistoryItem item : items) {
                transaction.write(new Change.RemoveItem(item.number()));
                if (item instanceof HistoryItem.Said(StoredReply reply)) {
                    ReplyPart.files(reply.parts()).forEach(file -> files.remove(transaction, file));
                } else if (item instanceof HistoryItem.Asked(Entry entry) && entry.via() == Via.SUMMARY) {
                    transaction.write(new Change.RemoveItem(-item.number()));
                }
            }
        });
        items.stream()
                .map(History::sessionOf)
                .distinct()
                .forEach(session -> events.publish(new EngineEvent.HistoryDeleted(session)));
    }

    static String sessionOf(HistoryItem item) {
        return switch (item) {
            case HistoryItem.Asked(Entry entry) -> entry.message().session();
            case HistoryItem.Said(StoredReply reply) -> reply.session();
        };
    }

    void commit(Consumer<Transaction> job) {
        CommitLoop.await(commits.attempt(job));
    }
}

package dev.laneway.core.internal.delivery;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.laneway.core.internal.account.Accounts;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.sdk.Route;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * The previews of this node's runs, in a cluster. The account's node is told that one has changed, and fetches the text when
 * an edit is due. So text crosses no more often than it is shown, and a late call can show nothing of a part that is finished.
 */
@Singleton
final class Drafts {
    private final Peers peers;
    private final Accounts accounts;
    private final AtomicLong numbers = new AtomicLong();
    private final Map<Id, Draft> open = new ConcurrentHashMap<>();

    @Inject
    Drafts(Peers peers, Accounts accounts) {
        this.peers = peers;
        this.accounts = accounts;
        peers.serveNode(DraftCalls.class, new Served());
    }

    ReplyStream.Previews ofRun() {
        return new OfRun();
    }

    record Id(String node, long number) {}

    interface DraftCalls {
        /** The beginning of the draft; empty once its part is finished. */
        CompletableFuture<String> read(Id id, int length);

        CompletableFuture<List<Id>> closedOf(List<Id> ids);
    }

    private final class Served implements DraftCalls {
        @Override
        public CompletableFuture<String> read(Id id, int length) {
            Draft draft = open.get(id);
            return completedFuture(draft == null ? "" : draft.read(length));
        }

        @Override
        public CompletableFuture<List<Id>> closedOf(List<Id> ids) {
            return completedFuture(
                    ids.stream().filter(id -> !open.containsKey(id)).toList());
        }
    }

    /** Guarded by the lock of the run's reply. */
    private final class OfRun implements ReplyStream.Previews {
        private final List<Id> ids = new ArrayList<>();

        @Override
        public Preview open(ShownPreview.Place place, Supplier<String> text) {
            Draft draft = new Draft(new Id(peers.self(), numbers.incrementAndGet()), place, text);
            ids.add(draft.id);
            open.put(draft.id, draft);
            return draft;
        }

        @Override
        public void close(Route route, long run) {
            if (!ids.isEmpty()) {
                ids.forEach(open::remove);
                var unused = accounts.at(route.channel(), OutboxCalls.class).previewsClosed(List.copyOf(ids));
                ids.clear();
            }
        }
    }

    private final class Draft implements Preview {
        final Id id;
        private final ShownPreview.Place place;
        private final Supplier<String> text;
        private final AtomicBoolean announced = new AtomicBoolean();
        private volatile boolean frozen;

        Draft(Id id, ShownPreview.Place place, Supplier<String> text) {
            this.id = id;
            this.place = place;
            this.text = text;
        }

        @Override
        public void changed() {
            if (!announced.getAndSet(true)) {
                var unused = accounts.at(place.route().channel(), OutboxCalls.class)
                        .previewChanged(id, place)
                        .exceptionally(lost -> {
                            announced.set(false);
                            return null;
                        });
            }
        }

        @Override
        public void freeze() {
            frozen = true;
        }

        String read(int length) {
            announced.set(false);
            String whole = text.get();
            int end = Math.min(whole.length(), length);
            // Half of a surrogate pair could not be written as UTF-8.
            boolean splitsAPair = end > 0 && Character.isHighSurrogate(whole.charAt(end - 1));
            return frozen ? "" : whole.substring(0, splitsAPair ? end - 1 : end);
        }
    }
}

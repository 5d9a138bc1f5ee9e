package dev.laneway.core.internal.delivery;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.internal.time.Deadlines;
import dev.laneway.sdk.Route;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The previews that one account shows for the runs of any node. Their text is fetched from there when an edit is due. */
final class RemotePreviews {
    /** The route's replies wait meanwhile. */
    private static final Duration FETCH_LIMIT = Duration.ofSeconds(2);

    private final Sending sending;
    private final Commits commits;
    private final Peers peers;
    private final Deadlines deadlines;
    private final Map<Drafts.Id, ShownPreview> shown = new ConcurrentHashMap<>();

    RemotePreviews(Sending sending, Commits commits, Peers peers, Deadlines deadlines) {
        this.sending = sending;
        this.commits = commits;
        this.peers = peers;
        this.deadlines = deadlines;
    }

    void changed(Drafts.Id id, ShownPreview.Place place) {
        shown.computeIfAbsent(id, key -> sending.open(place, () -> fetch(id, place.route())))
                .changed();
    }

    void drop(Drafts.Id id) {
        ShownPreview preview = shown.remove(id);
        if (preview != null) {
            sending.senders.update(preview.route, sender -> sender.dropPreviews(preview::equals));
        }
    }

    /** For each node, the previews whose run has ended without a word. Each would keep its route from showing another. */
    List<CompletableFuture<List<Drafts.Id>>> abandoned() {
        return shown.keySet().stream().collect(Collectors.groupingBy(Drafts.Id::node)).entrySet().stream()
                .map(node -> closedOf(node.getKey(), node.getValue()))
                .toList();
    }

    private CompletableFuture<List<Drafts.Id>> closedOf(String node, List<Drafts.Id> ids) {
        boolean isMember = node.equals(peers.self())
                || peers.others().stream().anyMatch(other -> other.id().equals(node));
        return isMember
                ? peers.on(node, Drafts.DraftCalls.class).closedOf(ids).exceptionally(unanswered -> List.of())
                : completedFuture(ids);
    }

    /** Empty if there is nothing to show. A preview is not stored, so it passes the fence with a commit of its own. */
    private String fetch(Drafts.Id id, Route route) {
        int length = sending.senders
                .connections
                .of(route)
                .map(ShownPreview::lengthToRead)
                .orElse(0);
        Optional<String> text = deadlines
                .within(
                        FETCH_LIMIT,
                        peers.on(id.node(), Drafts.DraftCalls.class).read(id, length))
                .join();
        if (text.isPresent()) {
            commits.confirm().join();
        }
        return text.orElse("");
    }
}

package dev.laneway.core.internal.records;

import dev.laneway.core.api.InboxAdmin;
import dev.laneway.core.api.Records;
import dev.laneway.core.api.Task;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.delivery.Outbox;
import dev.laneway.core.internal.inbox.Inboxes;
import dev.laneway.core.internal.post.Posts;
import dev.laneway.core.internal.question.Questions;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.internal.shard.SessionEndings;
import dev.laneway.core.internal.task.TaskDocuments;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.Requester;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.runtime.TurnMessage;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Erases sessions, or one sender's part of them. The history goes last of all that it is needed to find, so an erasure that
 * is cut short is finished by the same request.
 */
final class Erasure {
    /** Has one value from before an erasure deletes anything until it has left nothing, so that a repeat knows to go on. */
    private static final String UNFINISHED = "erasure-unfinished";

    private final Store store;
    private final SessionServices node;
    private final SessionEndings endings;
    private final TaskDocuments tasks;
    private final History history;
    private final Outbox outbox;
    private final Inboxes inboxes;
    private final Questions questions;

    private final List<String> touched = new ArrayList<>();
    private final List<String> remaining = new ArrayList<>();
    private long messages;
    private long replies;

    /** One for each request. */
    @Inject
    Erasure(
            SessionServices node,
            SessionEndings endings,
            TaskDocuments tasks,
            History history,
            Outbox outbox,
            Inboxes inboxes,
            Questions questions) {
        store = node.store;
        this.node = node;
        this.endings = endings;
        this.tasks = tasks;
        this.history = history;
        this.outbox = outbox;
        this.inboxes = inboxes;
        this.questions = questions;
    }

    /** @param owner whose messages go; null for everybody's */
    Records.Erased erase(List<String> sessions, @Nullable String owner) {
        return node.endedConversations.exclusively(() -> {
            // Where a direct chat has its person's id, this finds even one from which no message was ever admitted.
            // It may be a group's id all the same, so what still waits to be parsed is left.
            Predicate<InboxAdmin.Item> isOwn = event -> event.setAside()
                    && Requester.of(event.channel(), event.chat(), false)
                            .owner()
                            .equals(owner);
            if (sessions.stream().anyMatch(session -> store.session(session).isPresent())
                    || inboxes.list(Integer.MAX_VALUE).stream().anyMatch(isOwn)) {
                history.commit(transaction -> transaction.write(new Change.PutValue(UNFINISHED, "due", "")));
            } else if (store.values(UNFINISHED, "", 1).isEmpty()) {
                // A purge holds up every commit, which a mistyped key must not.
                return new Records.Erased(List.of(), List.of(), 0, 0, List.of());
            }
            inboxes.discardIf(isOwn);
            sessions.forEach(session -> eraseWithSubagents(session, owner));
            node.endedConversations.endAbandoned();
            List<String> warnings = node.endedConversations.forgetAll();
            purge();
            if (warnings.isEmpty()) {
                history.commit(transaction -> transaction.write(new Change.RemoveValue(UNFINISHED, "due")));
            }
            return new Records.Erased(List.copyOf(touched), List.copyOf(remaining), messages, replies, warnings);
        });
    }

    private void purge() {
        try {
            store.purge();
        } catch (StoreException e) {
            throw new StoreException(
                    e.kind(),
                    e.getMessage() + " The history is deleted, but its text may still be in the store's files."
                            + " Delete it again once that is mended.",
                    e);
        }
    }

    private void eraseWithSubagents(String root, @Nullable String owner) {
        if (store.session(root).isEmpty()) {
            return;
        }
        SessionEndings.Cut cut = endings.cut(root, owner);
        // The newest first: a subagent's shard is found through the records of those above it.
        for (String subagent : subagentsOf(root, cut.before()).reversed()) {
            erase(subagent, null, endings.cut(subagent, null));
        }
        erase(root, owner, cut);
    }

    /** Oldest first. All have been ended by the cut. */
    private List<String> subagentsOf(String root, long before) {
        List<String> found = new ArrayList<>();
        Set<String> family = new HashSet<>(Set.of(root));
        for (Task task : tasks.ended.all()) {
            Task.Parent parent = task.parent();
            if (parent != null
                    && task.id() < before
                    && (family.contains(parent.session()) || parent.root().equals(root))) {
                family.add(task.session());
                found.add(task.session());
            }
        }
        return found;
    }

    private void erase(String session, @Nullable String owner, SessionEndings.Cut cut) {
        Set<Origin> origins = new HashSet<>();
        for (List<HistoryItem> page : history.pages(session, Long.MIN_VALUE)) {
            for (HistoryItem item : page) {
                if (item instanceof HistoryItem.Asked(Entry entry)
                        && entry.message().origin().viaOutbox()) {
                    origins.add(entry.message().origin());
                }
            }
        }
        eraseOnTheirWay(session, owner, cut, origins);
        CommitLoop.await(cut.runOver());

        for (List<HistoryItem> page : history.pages(session, Long.MIN_VALUE)) {
            List<HistoryItem> going = page.stream()
                    .filter(item -> item.number() < cut.before() && !staysAsAnothers(item, owner))
                    .toList();
            history.delete(going);
            long said =
                    going.stream().filter(HistoryItem.Said.class::isInstance).count();
            replies += said;
            messages += going.size() - said;
        }
        touched.add(session);
        if (endings.removeIfEmpty(session)) {
            history.commit(
                    transaction -> origins.forEach(origin -> node.routes.forget(transaction, origin.route(), session)));
        } else {
            remaining.add(session);
        }
    }

    /** Any reply, summary or subagent's result may repeat what the sender wrote, so only other people's words stay. */
    private static boolean staysAsAnothers(HistoryItem item, @Nullable String owner) {
        return owner != null
                && item instanceof HistoryItem.Asked(Entry entry)
                && entry.message().origin().role() == TurnMessage.Role.USER
                && !entry.message().origin().owners().contains(owner);
    }

    private void eraseOnTheirWay(String session, @Nullable String owner, SessionEndings.Cut cut, Set<Origin> origins) {
        Set<Route> routes = origins.stream().map(Origin::route).collect(Collectors.toSet());
        outbox.discardIf(reply -> reply.number() < cut.before()
                && (reply.about() != 0
                        ? store.sessionOf(reply.about()).equals(Optional.of(session))
                        : routes.contains(reply.route()) || isCopyOfClosedQuestion(reply)));
        inboxes.discardIf(event -> origins.stream().anyMatch(origin -> isFrom(origin, event, owner)));
        Set<String> chats = routes.stream().map(Keys::ofChat).collect(Collectors.toSet());
        history.commit(transaction -> new Posts(store, node.numbers, node.time)
                .forget(transaction, route -> chats.contains(Keys.ofChat(route))));
    }

    /** One that went to an admin names no session, and nobody can answer it any more. */
    private boolean isCopyOfClosedQuestion(Outbox.Held reply) {
        return reply.question().filter(id -> questions.find(id).isEmpty()).isPresent();
    }

    /**
     * An event is known only by its chat until it is parsed. One that still waits is therefore left if it may well be
     * another person's or another thread's, and arrives as a new message.
     */
    private static boolean isFrom(Origin origin, InboxAdmin.Item event, @Nullable String owner) {
        Route route = origin.route();
        if (origin.role() != TurnMessage.Role.USER || !route.channel().equals(event.channel())) {
            return false;
        }
        boolean isItsLine = event.chat().equals(Objects.requireNonNullElse(route.thread(), route.chat()));
        return event.setAside()
                ? isItsLine || event.chat().equals(route.chat())
                : isItsLine && (owner == null || !origin.group());
    }
}

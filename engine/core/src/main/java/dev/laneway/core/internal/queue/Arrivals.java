package dev.laneway.core.internal.queue;

import dev.laneway.core.message.Content;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Mode;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.List;

/** Puts a new message into the queue. */
final class Arrivals {
    /** An album has no end marker, so it is complete once no part has come for this long. */
    static final long ALBUM_QUIET_MS = 1000;

    /** The longest that an album waits for one download. */
    private static final long ALBUM_FETCH_MS = 60_000;

    private Arrivals() {}

    static void admit(Step step, SessionEvent.Arrived arrived) {
        Message message = step.waiting.isEmpty()
                ? arrived.message()
                : sharingParts(arrived.message(), step.waiting.getLast().message());
        boolean heartbeatStopped =
                message.origin().role() == TurnMessage.Role.USER && Cancellations.dismissHeartbeat(step);
        if ((step.run == null || heartbeatStopped) && step.nothingWaits()) {
            // Stored with the message, so that it does not wait for a window after a restart either.
            message = message.with(message.handling().withoutDebounce());
        }
        if (message.mode() == Mode.INTERRUPT) {
            Cancellations.interrupt(step, arrived.sender());
        }
        Entry entry = new Entry(message, MessageProgress.QUEUED);
        if (step.waiting.size() < arrived.cap() || Overflows.makeRoom(step, entry, arrived.verdict())) {
            step.enqueue(entry);
            step.add(entry, step.waiting.size());
            step.windowMs = message.handling().debounceMs();
            step.quietUntil = step.now + step.windowMs;
            if (message.content().album() != null) {
                step.albums.put(message.number(), step.now + ALBUM_QUIET_MS);
            }
        }
    }

    /** Messages in one queue mostly come from the same place, and a copy of that is most of what each would weigh. */
    private static Message sharingParts(Message message, Message before) {
        return new Message(
                message.number(),
                message.id(),
                before.session(),
                message.origin().equals(before.origin()) ? before.origin() : message.origin(),
                message.content(),
                message.handling().equals(before.handling()) ? before.handling() : message.handling(),
                message.admittedAt());
    }

    static void expect(Step step, SessionEvent.AlbumExpected part) {
        for (Entry entry : step.waiting) {
            if (entry.route().equals(part.route())
                    && part.album().equals(entry.message().content().album())) {
                step.albums.computeIfPresent(
                        entry.number(),
                        (number, completeAt) -> step.now + (part.fetching() ? ALBUM_FETCH_MS : ALBUM_QUIET_MS));
            }
        }
    }

    static void grow(Step step, long number, Content part) {
        for (int index = 0; index < step.waiting.size(); index++) {
            Entry entry = step.waiting.get(index);
            if (entry.number() == number) {
                step.waiting.set(
                        index, amend(step, entry, entry.message().content().plus(part)));
                step.albums.put(number, step.now + ALBUM_QUIET_MS);
            }
        }
    }

    /** A steer that is on offer keeps its place in the queue, but the agent may have read it. */
    static void edit(Step step, long number, Content content) {
        for (List<Entry> entries : List.of(step.waiting, step.folded)) {
            entries.replaceAll(entry -> entry.number() == number && entry.state() == MessageState.WAITING
                    ? amend(step, entry, content)
                    : entry);
        }
    }

    private static Entry amend(Step step, Entry entry, Content content) {
        Message amended = entry.message().with(content);
        step.write(new Change.AmendMessage(entry.message(), amended));
        entry.message().content().files().stream()
                .filter(file -> !content.files().contains(file))
                .forEach(file -> step.write(new Change.RemoveFile(file.id())));
        return new Entry(amended, entry.progress());
    }
}

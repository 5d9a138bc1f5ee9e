package dev.laneway.core.simulation;

import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Requester;
import dev.laneway.core.message.Via;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One session's messages, as their senders and the agent have seen them. */
final class Ledger {
    static final long ALBUM_QUIET_MS = 1000;

    private static final Pattern NAME = Pattern.compile("\\bm(\\d+)");

    private final Map<Long, Item> all = new HashMap<>();

    /** The people's messages that have no outcome yet, oldest first. */
    private final NavigableMap<Long, Item> open = new TreeMap<>();

    void admit(Message message, long now) {
        Item item = new Item(message, now);
        all.put(message.number(), item);
        open.put(message.number(), item);
    }

    Item get(long number) {
        return all.get(number);
    }

    Collection<Item> all() {
        return all.values();
    }

    Stream<Item> open() {
        return open.values().stream();
    }

    /** Those that count against the cap. */
    Stream<Item> queued() {
        return open().filter(item -> item.state != MessageState.RUNNING && item.via != Via.SUMMARY);
    }

    void record(Item item, MessageProgress progress) {
        item.state = progress.state();
        item.via = progress.via();
        if (item.state.isOutcome()) {
            open.remove(item.number());
        }
    }

    /** The messages whose words are in this one: itself, or a summary's lines. */
    List<Item> wordsIn(Message shown) {
        return shown.isSummary()
                ? NAME.matcher(shown.text())
                        .results()
                        .map(name -> all.get(Long.parseLong(name.group(1))))
                        .toList()
                : List.of(all.get(shown.number()));
    }

    static final class Item {
        final Message message;
        String text;

        /** From when it counts as whole, if it is an album. */
        long completeAt;

        MessageState state = MessageState.WAITING;
        Via via = Via.TURN;

        /** Whether it started a run, or a run confirmed it. */
        boolean consumed;

        /** Whether a run gave it back, or ended without confirming it. */
        boolean givenBack;

        /** Whether its run had sent its answer to it when a steer joined. */
        boolean hasAnswer;

        Item(Message message, long now) {
            this.message = message;
            text = message.text();
            completeAt = now + ALBUM_QUIET_MS;
        }

        long number() {
            return message.number();
        }

        boolean is(Mode mode) {
            return message.mode() == mode;
        }

        boolean isAlbum() {
            return message.content().album() != null;
        }

        boolean mayBeCancelledBy(Requester requester) {
            return requester.admin() || message.sender().id().equals(requester.owner());
        }

        @Override
        public String toString() {
            return "m" + number();
        }
    }
}

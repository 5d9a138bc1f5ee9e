package dev.laneway.plugins.telegram.fake;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.node.ObjectNode;

/** The rules of getUpdates: an update is served until a higher offset confirms it, to one poll at a time. */
final class UpdateQueue {
    private final Deque<ObjectNode> unconfirmed = new ArrayDeque<>();
    private int nextId = 1000;
    private int polls;
    private int conflicts;
    private BooleanSupplier openPoll;
    private Set<String> allowedKinds = Set.of();

    synchronized void add(ObjectNode update) {
        if (allowedKinds.isEmpty() || allowedKinds.containsAll(update.propertyNames())) {
            unconfirmed.add(update.put("update_id", nextId++));
            notifyAll();
        }
    }

    /** The list holds until another is given, and only for later updates. An empty one allows every kind here. */
    synchronized void allow(Call call) {
        if (!call.parameter("allowed_updates").isEmpty()) {
            allowedKinds = Set.of(Answer.JSON.readValue(call.parameter("allowed_updates"), String[].class));
        }
    }

    synchronized Optional<ObjectNode> oldest() {
        return Optional.ofNullable(unconfirmed.peek());
    }

    synchronized void renumberFrom(int id) {
        nextId = id;
    }

    synchronized int unconfirmed() {
        return unconfirmed.size();
    }

    synchronized int conflicts() {
        return conflicts;
    }

    synchronized boolean hasOpenPoll() {
        return openPoll != null && openPoll.getAsBoolean();
    }

    synchronized List<ObjectNode> poll(Call call, BooleanSupplier clientWaiting) {
        if (hasOpenPoll()) {
            conflicts++;
        }
        int poll = ++polls;
        openPoll = clientWaiting;
        notifyAll();
        allow(call);
        confirm(number(call, "offset", 0));
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(Math.min(number(call, "timeout", 0), 50));
        try {
            while (poll == polls && unconfirmed.isEmpty() && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (poll != polls) {
            throw new Refusal(409, FakeTelegram.CONFLICT, Map.of());
        }
        openPoll = null;
        return unconfirmed.stream()
                .limit(Math.clamp(number(call, "limit", 100), 1, 100))
                .toList();
    }

    synchronized void endPoll() {
        polls++;
        notifyAll();
    }

    synchronized void confirm(int offset) {
        if (offset < 0) {
            while (unconfirmed.size() > -offset) {
                unconfirmed.remove();
            }
        } else if (offset <= nextId + 10) {
            unconfirmed.removeIf(update -> update.get("update_id").asInt() < offset);
        }
    }

    private static int number(Call call, String name, int otherwise) {
        return call.parameter(name).isEmpty() ? otherwise : Integer.parseInt(call.parameter(name));
    }
}

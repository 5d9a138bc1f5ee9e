package dev.laneway.core.internal.session;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * The sessions that have a turn to run and do not yet ask for lanes. Each is only the number of one of its messages, so it
 * need not be in memory. All sessions begin here after a load, and come here when memory is short.
 *
 * <p>There is a line for each owner and each kind of turn, and the lines are called in turn. A line always has some
 * sessions waiting in the lanes while it has any here, so the order of turns is nearly what it would be without this.
 */
final class Reserve {
    /** The sessions of a line that wait in the lanes even when memory is short, and the most that are called at once. */
    private static final int AHEAD = 64;

    private final Map<TurnKind, Lines> byKind = new HashMap<>();
    private final SequencedSet<Lines> callable = new LinkedHashSet<>();
    private final Supplier<Pressure> pressure;
    private long size;

    /** The places that are still in a line, though their sessions had nothing left to run. */
    private final ListMultimap<Long, Vacancy> vacated = ArrayListMultimap.create(0, 1);

    /** How many are here, by the first lane that each will ask for. Any thread may read it. */
    private final Map<String, Integer> byLane = new ConcurrentHashMap<>();

    Reserve(Supplier<Pressure> pressure) {
        this.pressure = pressure;
    }

    long size() {
        return size;
    }

    int sizeFor(String lane) {
        return Math.max(0, byLane.getOrDefault(lane, 0));
    }

    /** Whether a new turn must take its place here, because older ones of its owner's have, or for memory. */
    boolean takes(TurnKind kind, String owner) {
        Pressure now = pressure.get();
        Lines lines = size == 0 && vacated.isEmpty() && now == Pressure.NONE ? null : byKind.get(kind);
        if (lines == null) {
            return false;
        }
        Line line = lines.byOwner.get(Fingerprints.of(owner));
        return (line != null && line.size() > 0) || !mayAsk(now, lines.inLanes, line == null ? 0 : line.inLanes);
    }

    void add(TurnKind kind, String owner, long number) {
        Line line = line(kind, owner);
        line.add(number);
        count(kind.lanes().getFirst(), 1);
        offer(line);
    }

    /**
     * A session's messages have all ended. Its place counts no more, and calls nobody when it comes up.
     *
     * @param nextNumber above the number of that place, and not above that of any later one
     */
    void vacate(String session, String lane, long nextNumber) {
        vacated.put(Fingerprints.of(session), new Vacancy(lane, nextNumber, false));
        count(lane, -1);
    }

    /** Whether the place that has just been called was a vacated one. */
    boolean wasVacated(String session, long number) {
        List<Vacancy> own = vacated.get(Fingerprints.of(session));
        for (int index = 0; index < own.size(); index++) {
            if (Math.abs(number) < own.get(index).nextNumber) {
                // It has been taken off the count twice.
                count(own.remove(index).lane, 1);
                return true;
            }
        }
        return false;
    }

    /** The session's vacated places will name no message when they come up. */
    void expectErasure(String session) {
        vacated.get(Fingerprints.of(session)).replaceAll(place -> new Vacancy(place.lane, place.nextNumber, true));
    }

    /** The place that has just been called names no message, so it is one of those. */
    void wasErased(long number) {
        vacated.entries().stream()
                .filter(place -> place.getValue().isErased && Math.abs(number) < place.getValue().nextNumber)
                .min(Comparator.comparingLong(place -> place.getValue().nextNumber))
                .ifPresent(place -> {
                    count(place.getValue().lane, 1);
                    vacated.remove(place.getKey(), place.getValue());
                });
    }

    /** A session has begun to wait in the lanes. */
    Line entered(TurnKind kind, String owner) {
        Line line = line(kind, owner);
        line.inLanes++;
        line.lines.inLanes++;
        return line;
    }

    /** It has its lanes, or wants them no more. */
    void left(Line line) {
        line.inLanes--;
        line.lines.inLanes--;
        offer(line);
    }

    boolean holdsTurnsOf(String runtime) {
        return byKind.values().stream()
                .filter(lines -> lines.kind.runtime().equals(runtime))
                .anyMatch(lines -> !lines.inTurn.isEmpty());
    }

    boolean hasCallable() {
        return !callable.isEmpty() && callable.stream().anyMatch(lines -> mayAsk(pressure.get(), lines.inLanes, 0));
    }

    /** Takes out the sessions that should ask for their lanes now. They must have done so before the next call. */
    List<Long> call() {
        Pressure now = pressure.get();
        List<Long> called = new ArrayList<>();
        for (Lines lines : List.copyOf(callable)) {
            while (called.size() < AHEAD && !lines.inTurn.isEmpty() && mayAsk(now, lines.inLanes, 0)) {
                Line line = lines.inTurn.removeFirst();
                line.isInTurn = false;
                if (mayAsk(now, lines.inLanes, line.inLanes)) {
                    called.add(line.remove());
                    count(lines.kind.lanes().getFirst(), -1);
                    offer(line);
                }
            }
            if (lines.inTurn.isEmpty()) {
                callable.remove(lines);
            }
        }
        // The next call begins with another kind, so that none waits for all of the others.
        if (!callable.isEmpty()) {
            callable.addLast(callable.getFirst());
        }
        return called;
    }

    /** The numbers that are here, for a listing. */
    LongStream numbers() {
        return byKind.values().stream()
                .flatMap(lines -> lines.byOwner.values().stream())
                .flatMapToLong(line -> Arrays.stream(line.numbers, line.first, line.end));
    }

    private static boolean mayAsk(Pressure pressure, int inLanesOfKind, int inLanesOfOwner) {
        return switch (pressure) {
            case NONE -> true;
            case SOME -> inLanesOfOwner < AHEAD;
            case SEVERE -> inLanesOfKind < AHEAD;
        };
    }

    private void count(String lane, int change) {
        size += change;
        byLane.merge(lane, change, (known, more) -> known + more == 0 ? null : known + more);
    }

    private Line line(TurnKind kind, String owner) {
        Lines lines = byKind.computeIfAbsent(kind, Lines::new);
        return lines.byOwner.computeIfAbsent(Fingerprints.of(owner), id -> new Line(lines, id));
    }

    /** Puts a line in turn if it has sessions here, and forgets it if it has none anywhere. */
    private void offer(Line line) {
        if (line.size() > 0 && !line.isInTurn) {
            line.isInTurn = true;
            line.lines.inTurn.addLast(line);
            callable.add(line.lines);
        } else if (line.size() == 0 && line.inLanes == 0) {
            line.lines.byOwner.remove(line.owner);
            if (line.lines.byOwner.isEmpty()) {
                byKind.remove(line.lines.kind);
            }
        }
    }

    /** How short memory is. */
    enum Pressure {
        NONE,
        /** Only the first sessions of each owner are worth holding. */
        SOME,
        /** Only the first sessions of all are. */
        SEVERE
    }

    /** Turns that wait for the same things, so that those of one kind cannot hold up another. */
    record TurnKind(List<String> lanes, String runtime) {}

    private record Vacancy(String lane, long nextNumber, boolean isErased) {}

    private static final class Lines {
        final TurnKind kind;
        final Map<Long, Line> byOwner = new HashMap<>();
        final Deque<Line> inTurn = new ArrayDeque<>();
        int inLanes;

        Lines(TurnKind kind) {
            this.kind = kind;
        }
    }

    /** One owner's sessions of one kind, oldest first, in an array since there may be a million. */
    static final class Line {
        private static final long[] EMPTY = {};

        private final Lines lines;
        private final long owner;
        private long[] numbers = EMPTY;
        private int first;
        private int end;
        private int inLanes;
        private boolean isInTurn;

        private Line(Lines lines, long owner) {
            this.lines = lines;
            this.owner = owner;
        }

        private int size() {
            return end - first;
        }

        private void add(long number) {
            if (end == numbers.length) {
                numbers = Arrays.copyOfRange(numbers, first, first + 2 * size() + 1);
                end = size();
                first = 0;
            }
            numbers[end++] = number;
        }

        private long remove() {
            return numbers[first++];
        }
    }
}

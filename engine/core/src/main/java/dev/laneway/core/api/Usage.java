package dev.laneway.core.api;

import java.time.LocalDate;
import java.util.List;

/** How much the agents have worked, and for whom. */
public interface Usage {
    /** The most days that one report covers. */
    int MAX_DAYS = 3660;

    /**
     * Reads the store. Days are in order, and senders and agents come with the most tokens first.
     *
     * @param days how many to cover, today included. A day is one of UTC.
     */
    Report report(By by, int days);

    /** What the lines of a report stand for. */
    enum By {
        SENDER,
        AGENT,
        DAY
    }

    /** Both days are included. */
    record Report(LocalDate from, LocalDate to, List<Line> lines) {}

    /**
     * The use of one sender, agent or day.
     *
     * @param name a sender as {@code channel:id}, which is empty for background work; an agent's id; or an ISO date
     */
    record Line(String name, long turns, long inputTokens, long outputTokens) {}
}

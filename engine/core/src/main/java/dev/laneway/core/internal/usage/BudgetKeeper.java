package dev.laneway.core.internal.usage;

import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Reason;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Provider;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Holds owners to their {@link Budgets} as a shard admits their messages. Without a budget it reads and writes nothing.
 * Confined to the commit loop, and a part of its memory.
 */
public final class BudgetKeeper {
    /** Holds {@link RecentMessages} under {@code owner:agent:shard}. */
    private static final String SPACE = "budget";

    private final Store store;
    private final Timekeeper time;
    private final Provider<Budgets> budgets;
    private final int shard;

    /** The rows that the current group of jobs has written, which the store cannot show yet. */
    private final Map<String, String> uncommitted = new HashMap<>();

    public BudgetKeeper(Store store, Timekeeper time, Provider<Budgets> budgets, int shard) {
        this.store = store;
        this.time = time;
        this.budgets = budgets;
        this.shard = shard;
    }

    /** Why its owner may not send this message now, if that is so. */
    public Optional<Reason> refusal(Message message) {
        String owner = message.origin().owner();
        String agent = message.agent();
        Budgets.Budget budget = budgets.get().of(agent);
        long now = time.wallClock();
        OptionalLong hourEnds = budget.messagesPerHour() == 0
                ? OptionalLong.empty()
                : recent(UsageLedger.prefixOf(owner, agent), now).fullUntil(budget.messagesPerHour());
        if (budget.tokensPerDay() > 0) {
            LocalDate today = UsageLedger.dayOf(now);
            if (new StoredUsage(store, time).tokens(today, owner, agent) >= budget.tokensPerDay()) {
                long midnight = today.plusDays(1)
                        .atStartOfDay(ZoneOffset.UTC)
                        .toInstant()
                        .toEpochMilli();
                String limit = counted(budget.tokensPerDay(), "token") + " a day";
                return Optional.of(reason(limit, Math.max(midnight, hourEnds.orElse(0)), now));
            }
        }
        return hourEnds.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        reason(counted(budget.messagesPerHour(), "message") + " an hour", hourEnds.getAsLong(), now));
    }

    /** Counts a message that was taken, in the commit that stores it. */
    public void count(Transaction transaction, Message message) {
        if (budgets.get().of(message.agent()).messagesPerHour() == 0) {
            return;
        }
        String key = UsageLedger.prefixOf(message.origin().owner(), message.agent()) + shard;
        String before = Optional.ofNullable(uncommitted.get(key))
                .or(() -> store.value(SPACE, key))
                .orElse("");
        String after = new RecentMessages(List.of(before), time.wallClock()).add();
        transaction.write(new Change.PutValue(SPACE, key, after));
        uncommitted.put(key, after);
        transaction.afterCommit(() -> uncommitted.remove(key));
    }

    private RecentMessages recent(String prefix, long now) {
        Map<String, String> rows = new HashMap<>(store.values(SPACE, prefix, Integer.MAX_VALUE));
        rows.compute(prefix + shard, uncommitted::getOrDefault);
        return new RecentMessages(rows.values(), now);
    }

    /** Both times are rounded up, so that whoever comes back then is let in. */
    private static Reason reason(String limit, long until, long now) {
        long minuteMs = Duration.ofMinutes(1).toMillis();
        long minutes = Math.ceilDiv(until - now, minuteMs);
        String wait = minutes < 60
                ? counted(minutes, "minute")
                : counted(minutes / 60, "hour") + (minutes % 60 == 0 ? "" : " and " + counted(minutes % 60, "minute"));
        String clock = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT)
                .format(Instant.ofEpochMilli(Math.ceilDiv(until, minuteMs) * minuteMs)
                        .atZone(ZoneOffset.UTC));
        return Reason.Code.OVER_BUDGET.because(
                "you have reached your limit of " + limit + ". Try again in " + wait + ", at " + clock + " UTC");
    }

    private static String counted(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }
}

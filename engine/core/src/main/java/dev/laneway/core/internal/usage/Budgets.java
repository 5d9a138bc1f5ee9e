package dev.laneway.core.internal.usage;

import dev.laneway.core.config.Section;
import java.util.HashMap;
import java.util.Map;

/** What one owner who is not an admin may use of each agent. */
public final class Budgets {
    private final Budget defaults;
    private final Map<String, Budget> byAgent = new HashMap<>();

    public Budgets(Section root) {
        Section agents = root.section("agents");
        defaults = Budget.NONE.under(agents.section("defaults"));
        Section entries = agents.section("entries");
        entries.keys().forEach(agent -> byAgent.put(agent, defaults.under(entries.section(agent))));
    }

    Budget of(String agent) {
        return byAgent.getOrDefault(agent, defaults);
    }

    /** Zero stands for no limit. */
    record Budget(long messagesPerHour, long tokensPerDay) {
        private static final Budget NONE = new Budget(0, 0);

        private Budget under(Section agent) {
            Section budget = agent.section("budget");
            return new Budget(
                    budget.integer("messagesPerHour", 1, Long.MAX_VALUE).orElse(messagesPerHour),
                    budget.integer("tokensPerDay", 1, Long.MAX_VALUE).orElse(tokensPerDay));
        }
    }
}

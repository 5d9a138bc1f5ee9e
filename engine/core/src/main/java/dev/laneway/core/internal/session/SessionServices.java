package dev.laneway.core.internal.session;

import dev.laneway.core.internal.commit.Numbers;
import dev.laneway.core.internal.conversation.EndedConversations;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.internal.lane.LaneScheduler;
import dev.laneway.core.internal.remote.MissingAgents;
import dev.laneway.core.internal.run.Outages;
import dev.laneway.core.internal.run.RunLimits;
import dev.laneway.core.internal.run.RunServices;
import dev.laneway.core.internal.run.Runtimes;
import dev.laneway.core.internal.usage.Budgets;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;

/** What the sessions of every shard share: the node's parts. */
@Singleton
public final class SessionServices {
    public final Store store;
    public final Timekeeper time;
    public final Numbers numbers;
    public final EventStream events;
    public final Replies replies;
    public final SessionSettings settings;
    public final KnownRoutes routes;
    public final EndedConversations endedConversations;

    public final Provider<Budgets> budgets;
    public final Backlog backlog;
    final LaneScheduler lanes;
    public final Runtimes runtimes;
    final MissingAgents missingAgents;
    final Outages outages;
    final RunServices runs;
    final Provider<RunLimits> limits;
    final MemoryBudget budget;

    @Inject
    SessionServices(
            Store store,
            Timekeeper time,
            Numbers numbers,
            EventStream events,
            Replies replies,
            SessionSettings settings,
            KnownRoutes routes,
            EndedConversations endedConversations,
            Provider<Budgets> budgets,
            Backlog backlog,
            LaneScheduler lanes,
            Runtimes runtimes,
            MissingAgents missingAgents,
            Outages outages,
            RunServices runs,
            Provider<RunLimits> limits,
            MemoryBudget budget) {
        this.store = store;
        this.time = time;
        this.numbers = numbers;
        this.events = events;
        this.replies = replies;
        this.settings = settings;
        this.routes = routes;
        this.endedConversations = endedConversations;
        this.budgets = budgets;
        this.backlog = backlog;
        this.lanes = lanes;
        this.runtimes = runtimes;
        this.missingAgents = missingAgents;
        this.outages = outages;
        this.runs = runs;
        this.limits = limits;
        this.budget = budget;
    }
}

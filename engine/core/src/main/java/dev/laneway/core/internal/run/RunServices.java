package dev.laneway.core.internal.run;

import dev.laneway.core.internal.delivery.DeliverySettings;
import dev.laneway.core.internal.delivery.Outbox;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.internal.extension.Filters;
import dev.laneway.core.internal.extension.Masking;
import dev.laneway.core.internal.extension.PluginTools;
import dev.laneway.core.internal.question.Questions;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;

/** What every live run needs of the node. */
@Singleton
public final class RunServices {
    final Runtimes runtimes;
    final Store store;
    final Outbox outbox;
    final EventStream events;
    final Timekeeper time;
    final Threads threads;
    final RunThreads runThreads;
    final Outages outages;
    final Provider<RunLimits> limits;
    final Provider<DeliverySettings> delivery;
    final Questions questions;
    final Addressee addressee;
    final Filters filters;
    final Masking masking;
    final PluginTools tools;

    @Inject
    RunServices(
            Runtimes runtimes,
            Store store,
            Outbox outbox,
            EventStream events,
            Timekeeper time,
            Threads threads,
            Outages outages,
            Provider<RunLimits> limits,
            Provider<DeliverySettings> delivery,
            Questions questions,
            Addressee addressee,
            Filters filters,
            Masking masking,
            PluginTools tools) {
        this.runtimes = runtimes;
        this.store = store;
        this.outbox = outbox;
        this.events = events;
        this.time = time;
        this.threads = threads;
        this.outages = outages;
        this.limits = limits;
        this.delivery = delivery;
        this.questions = questions;
        this.addressee = addressee;
        this.filters = filters;
        this.masking = masking;
        this.tools = tools;
        runThreads = new RunThreads(threads);
    }
}

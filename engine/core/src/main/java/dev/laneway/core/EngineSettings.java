package dev.laneway.core;

import com.google.inject.Module;
import com.typesafe.config.Config;
import dev.laneway.core.config.Section;
import dev.laneway.core.internal.admission.MaxCap;
import dev.laneway.core.internal.background.BackgroundSettings;
import dev.laneway.core.internal.channel.AccessRules;
import dev.laneway.core.internal.delivery.DeliverySettings;
import dev.laneway.core.internal.extension.FilterOrder;
import dev.laneway.core.internal.extension.ToolPolicies;
import dev.laneway.core.internal.lane.LaneLimits;
import dev.laneway.core.internal.precedence.ConfiguredLayers;
import dev.laneway.core.internal.precedence.PrecedenceModule;
import dev.laneway.core.internal.records.RetentionPeriod;
import dev.laneway.core.internal.run.RunLimits;
import dev.laneway.core.internal.run.Runtimes;
import dev.laneway.core.internal.usage.Budgets;
import dev.laneway.core.internal.watchdog.Thresholds;
import java.util.Set;
import java.util.function.Supplier;

/**
 * All that the engine takes from its configuration, checked and immutable. The engine's parts ask for it at each use, so
 * replacing it changes everything at one moment. Lane limits and timers are kept elsewhere, so {@link Node#follow} applies them. The
 * thresholds are read only at the start.
 */
record EngineSettings(
        Runtimes.Choice runtimes,
        ConfiguredLayers queue,
        MaxCap maxCap,
        FilterOrder filters,
        LaneLimits lanes,
        RunLimits runs,
        ToolPolicies tools,
        Budgets budgets,
        Thresholds thresholds,
        AccessRules access,
        DeliverySettings delivery,
        RetentionPeriod retention,
        BackgroundSettings background) {

    /**
     * Reads it here and not in providers, so that a wrong value is reported in its own words and not in Guice's.
     *
     * @param written the configuration as the operator wrote it
     * @param root the same with the defaults filled in
     */
    static EngineSettings read(
            Config written, Section root, Runtimes.Choice runtimes, Set<String> deliverableChannels) {
        return new EngineSettings(
                runtimes,
                ConfiguredLayers.of(written),
                MaxCap.from(root.section("messages").section("queue")),
                FilterOrder.from(root),
                LaneLimits.from(root),
                RunLimits.from(root),
                new ToolPolicies(Section.root(written)),
                new Budgets(root),
                Thresholds.from(root, Section.root(written)),
                new AccessRules(root, deliverableChannels),
                new DeliverySettings(root),
                RetentionPeriod.from(root),
                new BackgroundSettings(root, deliverableChannels));
    }

    /** Binds each part to whichever settings are in force when it is asked for. */
    static Module bindings(Supplier<EngineSettings> inForce) {
        return binder -> {
            binder.install(new PrecedenceModule(() -> inForce.get().queue));
            binder.bind(MaxCap.class).toProvider(() -> inForce.get().maxCap);
            binder.bind(FilterOrder.class).toProvider(() -> inForce.get().filters);
            binder.bind(LaneLimits.class).toProvider(() -> inForce.get().lanes);
            binder.bind(RunLimits.class).toProvider(() -> inForce.get().runs);
            binder.bind(ToolPolicies.class).toProvider(() -> inForce.get().tools);
            binder.bind(Budgets.class).toProvider(() -> inForce.get().budgets);
            binder.bind(Thresholds.class).toProvider(() -> inForce.get().thresholds);
            binder.bind(AccessRules.class).toProvider(() -> inForce.get().access);
            binder.bind(RetentionPeriod.class).toProvider(() -> inForce.get().retention);
            binder.bind(DeliverySettings.class).toProvider(() -> inForce.get().delivery);
            binder.bind(BackgroundSettings.class).toProvider(() -> inForce.get().background);
        };
    }
}

package dev.laneway.gateway.server;

import com.typesafe.config.Config;
import dev.laneway.core.api.Reloads;
import dev.laneway.gateway.home.ClusterSettings;
import dev.laneway.gateway.home.Home;
import dev.laneway.gateway.home.StoreOption;
import dev.laneway.sdk.SetupException;
import java.util.List;

/** Holds a reload of the home's file to the rules of a start, and reports its faults as fully. */
record FileChecks(Home home) implements Reloads.Follower {
    @Override
    public Runnable prepare(Config config) {
        ImpliedDemo.check(home.config());
        ConfigReview.checkStoreAndCluster(config);
        return () -> {};
    }

    @Override
    public List<String> keysOfTheStart() {
        return List.of(StoreOption.KEY, ClusterSettings.KEY);
    }

    @Override
    public SetupException explain(SetupException refusal) {
        return ConfigReview.explain(home, refusal);
    }
}

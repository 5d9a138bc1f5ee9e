package dev.laneway.core.internal.plugin;

import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.check.OnlineCheck;
import dev.laneway.sdk.check.StartCheck;
import java.util.List;

/** The checks that a runtime or a channel can offer. */
public enum CheckKind {
    ONLINE(OnlineCheck.class),
    START(StartCheck.class);

    final Class<?> capability;

    CheckKind(Class<?> capability) {
        this.capability = capability;
    }

    List<CheckResult> run(Object extension) throws InterruptedException {
        return switch (this) {
            case ONLINE -> ((OnlineCheck) extension).checkOnline();
            case START -> ((StartCheck) extension).checkStart();
        };
    }
}

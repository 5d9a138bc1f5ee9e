package dev.laneway.core.api;

import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.sdk.check.CheckResult;
import dev.laneway.sdk.check.OnlineCheck;
import java.util.List;

/** What became of the {@link OnlineCheck} of one runtime or channel. */
public sealed interface CheckOutcome {
    Provided extension();

    /** It has no check, or its check found nothing to try. */
    record Unchecked(Provided extension) implements CheckOutcome {}

    /** Its check gave at least one result. */
    record Checked(Provided extension, List<CheckResult> results) implements CheckOutcome {}

    /** It could not be built, or its check threw or ran out of time. */
    record Broken(Provided extension, String problem) implements CheckOutcome {}
}

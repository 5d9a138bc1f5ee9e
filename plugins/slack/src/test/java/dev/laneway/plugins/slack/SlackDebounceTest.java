package dev.laneway.plugins.slack;

import dev.laneway.sdk.queue.DebounceDefaultsProvider;
import dev.laneway.testkit.DebounceDefaultsProviderContract;

class SlackDebounceTest extends DebounceDefaultsProviderContract {
    @Override
    protected DebounceDefaultsProvider createProvider() {
        return new SlackDebounce();
    }
}

package dev.laneway.plugins.signal;

import dev.laneway.sdk.queue.DebounceDefaultsProvider;
import dev.laneway.testkit.DebounceDefaultsProviderContract;

class SignalDebounceTest extends DebounceDefaultsProviderContract {
    @Override
    protected DebounceDefaultsProvider createProvider() {
        return new SignalDebounce();
    }
}

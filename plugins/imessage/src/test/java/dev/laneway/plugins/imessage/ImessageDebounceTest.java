package dev.laneway.plugins.imessage;

import dev.laneway.sdk.queue.DebounceDefaultsProvider;
import dev.laneway.testkit.DebounceDefaultsProviderContract;

class ImessageDebounceTest extends DebounceDefaultsProviderContract {
    @Override
    protected DebounceDefaultsProvider createProvider() {
        return new ImessageDebounce();
    }
}

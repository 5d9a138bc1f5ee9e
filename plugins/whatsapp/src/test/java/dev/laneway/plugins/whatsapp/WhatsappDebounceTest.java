package dev.laneway.plugins.whatsapp;

import dev.laneway.sdk.queue.DebounceDefaultsProvider;
import dev.laneway.testkit.DebounceDefaultsProviderContract;

class WhatsappDebounceTest extends DebounceDefaultsProviderContract {
    @Override
    protected DebounceDefaultsProvider createProvider() {
        return new WhatsappDebounce();
    }
}

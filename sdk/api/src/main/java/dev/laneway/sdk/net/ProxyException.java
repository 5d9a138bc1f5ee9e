package dev.laneway.sdk.net;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A request of a client from {@link Network#httpClient()} got no further than the proxy. The message is whole sentences
 * for the operator: it names the proxy and what to do, and never holds the login.
 */
public final class ProxyException extends IOException {
    private static final long serialVersionUID = 1L;

    ProxyException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}

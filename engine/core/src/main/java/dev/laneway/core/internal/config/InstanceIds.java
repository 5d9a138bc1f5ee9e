package dev.laneway.core.internal.config;

import java.util.Optional;

/**
 * The ids of named instances: {@code runtime@agent} and {@code channel/account}. No plugin's id holds either sign. The
 * section of such an instance stands under its id, beside that of its type.
 */
public final class InstanceIds {
    private InstanceIds() {}

    public static String ofAgent(String runtime, String agent) {
        return runtime + "@" + agent;
    }

    /** The id of the extension that this is an instance of. A type's own id is that of its default instance. */
    public static String typeOf(String id) {
        int sign = Math.max(id.indexOf('@'), id.indexOf('/'));
        return sign < 0 ? id : id.substring(0, sign);
    }

    /** The agent or the account; empty for a default instance. */
    public static Optional<String> nameOf(String id) {
        int length = typeOf(id).length();
        return length == id.length() ? Optional.empty() : Optional.of(id.substring(length + 1));
    }
}

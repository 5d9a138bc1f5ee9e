package dev.laneway.gateway.console;

import java.io.Console;
import java.util.Optional;

/** The terminal that this process's standard input and output are both connected to. */
public final class SystemConsole {
    private SystemConsole() {}

    /** Empty if either of them is redirected. */
    @SuppressWarnings("SystemConsoleNull") // Console.isTerminal is newer than Java 21.
    public static Optional<Console> find() {
        // The default console of Java 22 to 24 exists even when a stream is redirected.
        System.setProperty("jdk.console", "java.base");
        return Optional.ofNullable(System.console());
    }
}

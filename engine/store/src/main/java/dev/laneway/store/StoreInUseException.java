package dev.laneway.store;

import dev.laneway.sdk.SetupException;
import java.nio.file.Path;

/** Another engine has the store open. Two would each run the other's messages. */
public final class StoreInUseException extends SetupException {
    private static final long serialVersionUID = 1L;

    StoreInUseException(Path file) {
        this("Another Laneway process is using " + file + ". Stop it first.");
    }

    public StoreInUseException(String message) {
        super(message);
    }
}

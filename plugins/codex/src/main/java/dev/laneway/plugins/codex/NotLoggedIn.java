package dev.laneway.plugins.codex;

import java.io.IOException;
import java.nio.file.Path;

/** Codex's model needs a login that its home does not have. */
final class NotLoggedIn extends IOException {
    private static final long serialVersionUID = 1L;

    NotLoggedIn(Path home) {
        super("it is not logged in. " + remedy(home));
    }

    static String remedy(Path home) {
        return "On the gateway's machine, run `CODEX_HOME='" + home + "' codex login`";
    }
}

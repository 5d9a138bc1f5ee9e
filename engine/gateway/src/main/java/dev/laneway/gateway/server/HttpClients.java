package dev.laneway.gateway.server;

import dev.laneway.core.Laneway;
import dev.laneway.core.config.Section;
import dev.laneway.core.message.AccountId;
import java.util.Set;

/** The bundled channel {@code http} lets its clients in by their tokens, so the engine's lists never show that one has gone. */
final class HttpClients {
    private HttpClients() {}

    /** Cancels the work of those who have left an account. An account that has left altogether keeps its work. */
    static void letIn(Laneway laneway, Section root) {
        for (String account : laneway.setup().accounts()) {
            if (AccountId.of(account).channel().equals("http")) {
                Section clients = root.section("channels").section(account).section("clients");
                laneway.letInOnly(account, Set.copyOf(clients.keys()));
            }
        }
    }
}

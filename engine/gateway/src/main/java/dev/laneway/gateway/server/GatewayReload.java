package dev.laneway.gateway.server;

import com.typesafe.config.Config;
import dev.laneway.core.Laneway;
import dev.laneway.core.api.Reloads;
import dev.laneway.core.config.Section;
import java.util.List;

/** The gateway's part in a reload. Its tokens follow the file; its ports stay as they were opened. */
record GatewayReload(Laneway laneway, Authentication authentication, WebServer server) implements Reloads.Follower {
    @Override
    public Runnable prepare(Config config) {
        Section root = Section.root(config);
        // Not applied, but a fault in them would otherwise first show when the next start fails.
        var unused = GatewaySettings.from(root.section("gateway"));
        Tokens next = authentication.read(root);
        return () -> {
            authentication.use(next, server::closeUnknownClients);
            HttpClients.letIn(laneway, root);
        };
    }

    @Override
    public List<String> keysOfTheStart() {
        return List.of(
                "gateway.host", "gateway.port", "gateway.hooks", "gateway.connections", "gateway.allowedOrigins");
    }
}

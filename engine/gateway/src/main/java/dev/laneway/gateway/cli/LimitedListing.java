package dev.laneway.gateway.cli;

import dev.laneway.gateway.home.Home;
import java.util.Map;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** A command that shows the first items of one of the gateway's lists. */
abstract class LimitedListing extends Report {
    private final String method;

    @Option(names = "--limit", paramLabel = "N", description = "At most this many (${DEFAULT-VALUE}).")
    private int limit = 100;

    LimitedListing(String method) {
        this.method = method;
    }

    @Override
    final JsonNode gather(Home home) {
        return Admin.ask(home, method, Map.of("limit", limit));
    }
}

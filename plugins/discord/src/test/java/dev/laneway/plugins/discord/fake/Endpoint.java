package dev.laneway.plugins.discord.fake;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The requests that the fake knows. */
public enum Endpoint {
    SELF("GET /api/v10/users/@me"),
    APPLICATION("GET /api/v10/applications/@me"),
    GATEWAY("GET /api/v10/gateway/bot"),
    COMMANDS("PUT /api/v10/applications/(\\d+)/commands"),
    CHANNEL("GET /api/v10/channels/(\\d+)"),
    HISTORY("GET /api/v10/channels/(\\d+)/messages"),
    CREATE_MESSAGE("POST /api/v10/channels/(\\d+)/messages"),
    EDIT_MESSAGE("PATCH /api/v10/channels/(\\d+)/messages/(\\d+)"),
    TYPING("POST /api/v10/channels/(\\d+)/typing"),
    ADD_REACTION("PUT /api/v10/channels/(\\d+)/messages/(\\d+)/reactions/([^/]+)/@me"),
    REMOVE_REACTION("DELETE /api/v10/channels/(\\d+)/messages/(\\d+)/reactions/([^/]+)/@me"),
    ACKNOWLEDGE_COMMAND("POST /api/v10/interactions/\\d+/([^/]+)/callback"),
    ANSWER_COMMAND("PATCH /api/v10/webhooks/(\\d+)/([^/]+)/messages/@original"),
    DOWNLOAD("GET /attachments/(\\d+)");

    private final String pattern;

    Endpoint(String pattern) {
        this.pattern = pattern;
    }

    /** The variable parts of the path, if the request is for this endpoint. */
    Optional<List<String>> match(String method, String path) {
        Matcher matcher = Pattern.compile(pattern).matcher(method + " " + path);
        return matcher.matches()
                ? Optional.of(IntStream.rangeClosed(1, matcher.groupCount())
                        .mapToObj(matcher::group)
                        .toList())
                : Optional.empty();
    }
}

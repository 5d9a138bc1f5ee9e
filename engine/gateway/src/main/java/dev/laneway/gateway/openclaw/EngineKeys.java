package dev.laneway.gateway.openclaw;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The keys that mean the same in both programs: the queue, the lanes, the heartbeat and the gateway's port. */
final class EngineKeys {
    private static final String[] MODES = {"steer", "followup", "collect", "interrupt"};
    private static final long MAX_LANE = 1_000_000;
    private static final long MAX_DEBOUNCE = Duration.ofDays(7).toMillis();
    private static final long YEAR = Duration.ofDays(365).toMillis();
    private static final int SHORTEST_TOKEN = 16;

    private EngineKeys() {}

    static void write(Source root, Secrets secrets, List<Account> accounts, Target target) {
        Source defaults = root.at("agents", "defaults");
        target.at("agents", "defaults")
                .putIfPresent("maxConcurrent", defaults.at("maxConcurrent").number(1, MAX_LANE))
                .putIfPresent("timeoutSeconds", defaults.at("timeoutSeconds").number(1, YEAR / 1000))
                .at("subagents")
                .putIfPresent(
                        "maxConcurrent",
                        defaults.at("subagents", "maxConcurrent").number(1, MAX_LANE));
        heartbeat(defaults.at("heartbeat"), accounts, target.at("agents", "defaults", "heartbeat"));
        queue(root.at("messages", "queue"), target.at("messages", "queue"));
        target.at("cron")
                .putIfPresent(
                        "maxConcurrentRuns",
                        root.at("cron", "maxConcurrentRuns").number(1, MAX_LANE));
        diagnostics(root.at("diagnostics"), target.at("diagnostics"));
        gateway(root.at("gateway"), secrets, target.at("gateway"));
        root.at("commands", "ownerAllowFrom")
                .leaveOut("an admin in Laneway may also write in every open group; list them in channels.<id>.admins");
        root.at("commands", "allowFrom")
                .leaveOut("in Laneway whoever is let in may use the commands that act on their own messages");
    }

    private static void queue(Source queue, Target target) {
        target.putIfPresent("mode", queue.at("mode").oneOf(MODES))
                .putIfPresent("debounceMs", queue.at("debounceMs").number(0, MAX_DEBOUNCE))
                .putIfPresent("cap", queue.at("cap").number(1, 1000))
                .putIfPresent("drop", queue.at("drop").oneOf("old", "new", "summarize"));
        Stream.concat(Channels.KNOWN.stream(), Stream.of("webchat")).forEach(channel -> {
            target.at("byChannel")
                    .putIfPresent(channel, queue.at("byChannel", channel).oneOf(MODES));
            target.at("debounceMsByChannel")
                    .putIfPresent(
                            channel, queue.at("debounceMsByChannel", channel).number(0, MAX_DEBOUNCE));
        });
    }

    private static void diagnostics(Source diagnostics, Target target) {
        Optional<Long> warn = diagnostics.at("stuckSessionWarnMs").number(100, YEAR);
        target.putIfPresent("stuckSessionWarnMs", warn)
                .putIfPresent(
                        "stuckSessionAbortMs",
                        diagnostics.at("stuckSessionAbortMs").number(warn.orElse(120_000L), YEAR));
    }

    /** Only one that says just where to post. OpenClaw's others choose a chat or an hour by themselves. */
    private static void heartbeat(Source heartbeat, List<Account> accounts, Target target) {
        String account =
                heartbeat.at("accountId").exists() ? heartbeat.at("accountId").word() : Account.DEFAULT;
        String channel = heartbeat.at("target").word();
        String chat = heartbeat.at("to").word();
        boolean isPlain = accounts.stream()
                        .anyMatch(bot ->
                                bot.channel().equals(channel) && bot.name().equals(account))
                && chat.matches(channel.equals("discord") ? "channel:\\d+" : "-?\\d+(:topic:\\d+)?")
                && heartbeat.at("every").word().matches("[1-9]\\d{0,3}[smh]")
                && !heartbeat.at("activeHours").exists()
                && !heartbeat.at("directPolicy").word().equals("block");
        if (!isPlain) {
            heartbeat.leaveOut(
                    "a heartbeat is carried over only with every, a target and its chat, and no activeHours");
            return;
        }
        Stream.of("accountId", "target", "to", "every")
                .forEach(key -> heartbeat.at(key).use());
        target.put("every", heartbeat.at("every").word())
                .putIfPresent("prompt", heartbeat.at("prompt").text())
                .put(
                        "deliverTo",
                        channel + (account.equals(Account.DEFAULT) ? "" : "/" + account) + ":"
                                + chat.replaceAll("channel:|topic:", ""));
    }

    private static void gateway(Source gateway, Secrets secrets, Target target) {
        target.putIfPresent("port", gateway.at("port").number(1, 65_535));
        if (!gateway.at("bind").use().word().equals("loopback")) {
            gateway.at("bind")
                    .leaveOut("Laneway has no TLS, and listens only on this machine until gateway.host is set");
        }
        Source auth = gateway.at("auth");
        if (!List.of("", "token").contains(auth.at("mode").use().word())) {
            auth.leaveOut("Laneway knows only tokens, and makes the admin's at its first start");
            return;
        }
        Optional<String> token = secrets.of(auth.at("token"));
        if (token.filter(text -> text.length() < SHORTEST_TOKEN && !text.contains("${"))
                .isPresent()) {
            auth.at("token").leaveOut("it has fewer than 16 characters, so Laneway makes one at its first start");
        } else {
            target.at("auth").putIfPresent("token", token);
        }
    }
}

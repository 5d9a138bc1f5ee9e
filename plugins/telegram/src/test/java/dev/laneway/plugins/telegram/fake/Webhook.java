package dev.laneway.plugins.telegram.fake;

import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/**
 * The rules of setWebhook: an HTTPS address on one of four ports, which gets each update until it answers with a status
 * from 200 to 299. The address itself is never called. A test supplies what stands behind it.
 */
final class Webhook implements AutoCloseable {
    private static final Set<Integer> PORTS = Set.of(-1, 443, 80, 88, 8443);

    private final UpdateQueue updates;
    private final Thread sender = Thread.ofPlatform().daemon().unstarted(this::deliver);
    private volatile String url = "";
    private volatile String secret = "";
    private volatile Map<String, Object> lastError = Map.of();
    volatile FakeTelegram.Proxy proxy = (headers, body) -> 502;

    Webhook(UpdateQueue updates) {
        this.updates = updates;
    }

    String url() {
        return url;
    }

    String secret() {
        return secret;
    }

    synchronized void set(String address, String secretToken) {
        if (!address.isEmpty() && !address.startsWith("https://")) {
            throw Refusal.badRequest("bad webhook: An HTTPS URL must be provided for webhook");
        }
        if (!PORTS.contains(URI.create(address).getPort())) {
            throw Refusal.badRequest("bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443");
        }
        if (!secretToken.matches("[A-Za-z0-9_-]{0,256}")) {
            throw Refusal.badRequest("secret token contains unallowed characters");
        }
        secret = secretToken;
        url = address;
        lastError = Map.of();
        updates.endPoll();
        if (sender.getState() == Thread.State.NEW) {
            sender.start();
        }
    }

    Map<String, Object> info() {
        Map<String, Object> info = new HashMap<>(lastError);
        info.putAll(Map.of("url", url, "has_custom_certificate", false, "pending_update_count", updates.unconfirmed()));
        return info;
    }

    @Override
    public void close() {
        sender.interrupt();
    }

    private void deliver() {
        try {
            while (true) {
                Optional<ObjectNode> next = url.isEmpty() ? Optional.empty() : updates.oldest();
                if (next.isPresent() && isTaken(next.get())) {
                    updates.confirm(next.get().get("update_id").asInt() + 1);
                } else {
                    Thread.sleep(20);
                }
            }
        } catch (InterruptedException closed) {
            // The fake is closed.
        }
    }

    private boolean isTaken(ObjectNode update) throws InterruptedException {
        String problem;
        try {
            int status = proxy.post(FakeTelegram.headersWith(secret), update.toString());
            if (status / 100 == 2) {
                return true;
            }
            problem = "Wrong response from the webhook: " + status;
        } catch (InterruptedException closed) {
            throw closed;
        } catch (Exception e) {
            problem = "Connection refused";
        }
        lastError = Map.of("last_error_date", Instant.now().getEpochSecond(), "last_error_message", problem);
        return false;
    }
}

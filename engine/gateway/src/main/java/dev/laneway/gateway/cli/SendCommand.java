package dev.laneway.gateway.cli;

import static dev.laneway.gateway.cli.Cells.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.laneway.core.message.Limits;
import dev.laneway.gateway.client.GatewayClient;
import dev.laneway.gateway.client.GatewayException;
import dev.laneway.gateway.home.Home;
import dev.laneway.gateway.protocol.Endpoint;
import dev.laneway.sdk.SetupException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code laneway send}. */
@Command(name = "send", description = "Send a message through the running gateway, as the admin.")
public final class SendCommand extends Report {
    private static final int RECONNECTS = 60;
    private static final Duration RECONNECT_PAUSE = Duration.ofMillis(500);

    @Option(names = "--session", paramLabel = "KEY", description = "A session's key or name (${DEFAULT-VALUE}).")
    private String session = "main";

    @Option(names = "--wait", description = "Print the answer, and fail unless there is one.")
    private boolean waits;

    @Parameters(paramLabel = "TEXT", arity = "1..*", description = "The message, or - to read it from standard input.")
    private List<String> words = List.of();

    private final String id = UUID.randomUUID().toString();
    private final ObjectNode result = JsonNodeFactory.instance.objectNode();
    private boolean isSent;

    /** What to say if no new connection can be had. */
    private @Nullable SetupException giveUp;

    @Override
    JsonNode gather(Home home) {
        String message = message();
        Endpoint endpoint = Endpoint.find(home.location())
                .orElseThrow(() -> new SetupException("No gateway is running in " + home.location()
                        + ". Start one with laneway serve, or pipe the text to laneway chat."));
        // A node of a cluster ends its clients' connections when another node dies. The id makes a repeat safe.
        for (boolean isOver = sendFirst(endpoint, message); !isOver; ) {
            isOver = resume(home, message);
        }
        return result;
    }

    private boolean sendFirst(Endpoint endpoint, String message) {
        try {
            return sendAndFollow(endpoint, message);
        } catch (GatewayException e) {
            if (!isSent || e.kind() != GatewayException.Kind.DISCONNECTED) {
                throw e;
            }
            giveUp = e;
            return false;
        }
    }

    private boolean resume(Home home, String message) {
        for (int attempt = 0; attempt < RECONNECTS; attempt++) {
            Uninterruptibles.sleepUninterruptibly(RECONNECT_PAUSE);
            Optional<Endpoint> endpoint = Endpoint.find(home.location());
            if (endpoint.isEmpty()) {
                break;
            }
            try {
                return sendAndFollow(endpoint.get(), message);
            } catch (GatewayException e) {
                if (e.kind() == GatewayException.Kind.REFUSED) {
                    break;
                }
            }
        }
        throw requireNonNull(giveUp);
    }

    /** False if the connection ended after the message was stored. */
    private boolean sendAndFollow(Endpoint endpoint, String message) {
        MessageFollower follower = new MessageFollower(id, waits, result, this::progress);
        try (GatewayClient client = GatewayClient.connect(endpoint.url(), endpoint.token(), follower)) {
            client.call("sessions.subscribe", Map.of("sessionKeys", List.of(session)));
            isSent = true;
            JsonNode answer =
                    client.call("chat.send", Map.of("sessionKey", session, "message", message, "idempotencyKey", id));
            Optional<String> loss = follower.follow(answer);
            if (loss.isPresent()) {
                giveUp = new SetupException(
                        "The message is stored, and runs when the gateway can run it, but the connection has ended: "
                                + loss.get() + "."
                                + (result.has("number") ? " See: laneway trace " + text(result, "number") : ""));
            }
            return loss.isEmpty();
        }
    }

    private String message() {
        if (!words.equals(List.of("-"))) {
            return String.join(" ", words);
        }
        try {
            byte[] bytes = System.in.readNBytes(Limits.TEXT_BYTES + 1);
            if (bytes.length > Limits.TEXT_BYTES) {
                throw new SetupException("The message was not sent: its text is over the limit of 1 MiB.");
            }
            return new String(bytes, UTF_8).replaceFirst("^\\uFEFF", "").stripTrailing();
        } catch (IOException e) {
            throw new SetupException("Cannot read standard input: " + e.getMessage(), e);
        }
    }

    @Override
    void describe(JsonNode result, Printout out) {
        if (result.has("answer")) {
            out.text(text(result, "answer"));
        } else if (failure(result).isEmpty()) {
            out.line("Sent as message %s. laneway trace %1$s shows how it goes.".formatted(text(result, "number")));
        }
    }

    @Override
    Optional<String> failure(JsonNode result) {
        return Set.of("waiting", "steering", "running", "answered").contains(text(result, "state"))
                ? Optional.empty()
                : Optional.of("Message %s was not answered, but %s: %s"
                        .formatted(text(result, "number"), text(result, "state"), text(result, "reason")));
    }
}

package dev.laneway.gateway.server;

import dev.laneway.core.Laneway;
import dev.laneway.core.config.Section;
import dev.laneway.core.message.SessionKey;
import dev.laneway.gateway.home.Home;
import dev.laneway.gateway.protocol.Identity;
import dev.laneway.sdk.SetupException;
import java.net.SocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks the tokens that callers show against those in force. Its methods may block. */
final class Authentication {
    private static final Logger LOG = LoggerFactory.getLogger(Authentication.class);

    private final Laneway laneway;
    private final Path home;
    private final GatewaySettings settings;
    private final Guesses guesses = new Guesses();

    private volatile Tokens tokens;

    /** Puts the tokens of this configuration in force. */
    Authentication(Laneway laneway, Path home, GatewaySettings settings, Section root) {
        this.laneway = laneway;
        this.home = home;
        this.settings = settings;
        tokens = read(root);
        use(tokens, () -> {});
    }

    /**
     * Changes nothing that is in force.
     *
     * @throws SetupException if a token is wrong, or is short while other machines can connect
     */
    Tokens read(Section root) {
        Tokens read = Tokens.forServing(root, home);
        List<String> weaknesses = read.weaknesses();
        if (!weaknesses.isEmpty() && settings.reachesOtherMachines()) {
            throw new SetupException(
                    "Other machines can reach " + settings.host() + ", and " + String.join("\n", weaknesses));
        }
        weaknesses.forEach(LOG::warn);
        return read;
    }

    /** Former clients lose their connections first and then their work, so that they cannot send more in between. */
    void use(Tokens changed, Runnable closeConnections) {
        laneway.setup().secrets().add(changed.admin());
        laneway.setup().secrets().add(changed.local());
        tokens = changed;
        closeConnections.run();
        laneway.letInOnly(Home.LOCAL_CHANNEL, clientsOf(SessionKey.MAIN_AGENT));
        laneway.setup().agents().keySet().stream()
                .filter(agent -> !agent.equals(SessionKey.MAIN_AGENT))
                .forEach(agent -> laneway.letInOnly(Home.LOCAL_CHANNEL, agent, clientsOf(agent)));
    }

    private Set<String> clientsOf(String agent) {
        return tokens.clients().stream()
                .filter(client -> client.reaches(agent))
                .map(Identity::senderId)
                .collect(Collectors.toSet());
    }

    Tokens tokens() {
        return tokens;
    }

    /** The commands on this machine never wait, since their token is too long to guess and nobody types it. */
    Optional<Identity> identify(@Nullable SocketAddress from, String shown) {
        return tokens.isLocal(shown)
                ? Optional.of(Identity.ADMIN)
                : guesses.attempt(from, () -> tokens.identify(shown));
    }

    /** Whether this token may read the metrics; empty if it is not known. */
    Optional<Boolean> mayReadMetrics(@Nullable SocketAddress from, String shown) {
        return guesses.attempt(
                from,
                () -> tokens.isForMetrics(shown)
                        ? Optional.of(true)
                        : tokens.identify(shown).map(Identity::isAdmin));
    }
}

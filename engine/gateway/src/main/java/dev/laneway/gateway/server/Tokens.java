package dev.laneway.gateway.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.core.config.Section;
import dev.laneway.core.message.SessionKey;
import dev.laneway.gateway.home.AdminToken;
import dev.laneway.gateway.protocol.Identity;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Who each token stands for. */
final class Tokens {
    static final int SHORTEST = 16;

    /** Belongs to the process, so that it outlasts a change of the configuration. */
    private static final String LOCAL = AdminToken.fresh();

    private final String admin;
    private final String adminSource;
    private final Optional<String> metrics;
    private final Map<String, Identity> owners = new HashMap<>();
    private final List<String> tooShort = new ArrayList<>();

    /** Makes the admin's token in the home, unless one is configured or was made before. */
    static Tokens forServing(Section root, Path home) {
        return new Tokens(root, home, true);
    }

    /** Writes nothing. */
    static Tokens forChecking(Section root, Path home) {
        return new Tokens(root, home, false);
    }

    private Tokens(Section root, Path home, boolean mayWrite) {
        Section auth = root.section("gateway").section("auth");
        Optional<String> configured = tokenIn(auth, "token");
        admin = configured
                .or(() -> AdminToken.keptIn(home))
                .orElseGet(() -> mayWrite ? AdminToken.makeIn(home) : AdminToken.fresh());
        adminSource = configured.isPresent()
                ? "gateway.auth.token"
                : AdminToken.fileIn(home).toString();
        measure(admin, adminSource);
        owners.put(admin, Identity.ADMIN);
        owners.put(LOCAL, Identity.ADMIN);

        Section clients = auth.section("clients");
        for (String name : new TreeSet<>(clients.keys())) {
            Section client = clients.section(name);
            String token = tokenIn(client, "token").orElseThrow(() -> clients.invalid(name, "has no token."));
            requireUnused(token, client, "token");
            measure(token, "gateway.auth.clients." + name + ".token");
            owners.put(token, Identity.client(name, agentsOf(client, root)));
        }

        metrics = tokenIn(auth, "metricsToken");
        if (metrics.isPresent()) {
            requireUnused(metrics.get(), auth, "metricsToken");
            measure(metrics.get(), "gateway.auth.metricsToken");
        }
    }

    /** Takes as long however much of a token is right. The token for the metrics stands for nobody. */
    Optional<Identity> identify(String shown) {
        return owners.entrySet().stream()
                .filter(owner -> same(shown, owner.getKey()))
                .map(Map.Entry::getValue)
                .findAny();
    }

    boolean isForMetrics(String shown) {
        return metrics.filter(token -> same(shown, token)).isPresent();
    }

    boolean isLocal(String shown) {
        return same(shown, LOCAL);
    }

    List<Identity> clients() {
        return owners.values().stream().filter(owner -> !owner.isAdmin()).toList();
    }

    /** A sentence for each token that could be guessed, which names its place and the way out. */
    List<String> weaknesses() {
        return tooShort.stream()
                .map(place -> place + " has fewer than " + SHORTEST
                        + " characters. Make a longer one with: openssl rand -hex 24")
                .toList();
    }

    String admin() {
        return admin;
    }

    /** The key or the file in which an operator finds the admin's token. */
    String adminSource() {
        return adminSource;
    }

    /** An admin's token that dies with this process. */
    String local() {
        return LOCAL;
    }

    private static Set<String> agentsOf(Section client, Section root) {
        Set<String> known =
                new TreeSet<>(root.section("agents").section("entries").keys());
        known.add(SessionKey.MAIN_AGENT);
        Set<String> agents = client.texts("agents").stream().map(String::strip).collect(Collectors.toSet());
        for (String agent : agents) {
            if (!known.contains(agent)) {
                throw client.invalid(
                        "agents",
                        "lists \"" + agent + "\", but there is no such agent. Those configured are: "
                                + String.join(", ", known) + ".");
            }
        }
        return agents;
    }

    private void measure(String token, String place) {
        if (token.codePointCount(0, token.length()) < SHORTEST) {
            tooShort.add(place);
        }
    }

    private void requireUnused(String token, Section section, String key) {
        Identity other = owners.get(token);
        if (other != null) {
            throw section.invalid(
                    key,
                    "is the same as that of " + (other.isAdmin() ? "the admin" : other.name())
                            + ". A token decides who a client is, so each needs its own.");
        }
    }

    private static boolean same(String shown, String token) {
        return MessageDigest.isEqual(shown.strip().getBytes(UTF_8), token.getBytes(UTF_8));
    }

    private static Optional<String> tokenIn(Section section, String key) {
        Optional<String> token = section.text(key).map(String::strip);
        if (token.filter(String::isEmpty).isPresent()) {
            throw section.invalid(key, "is empty.");
        }
        return token;
    }
}

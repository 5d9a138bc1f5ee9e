package dev.laneway.gateway.server;

import java.util.stream.Collectors;
import java.util.Set;
import dev.laneway.core.message.SessionKey;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.core.config.Section;
import dev.laneway.gateway.protocol.Identity;
import dev.laneway.sdk.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** Who each token stands for. */
final class Tokens {
    private static final String FILE = "admin-token";
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Path home;
    private final String local = fresh();
    private volatile Table table;

    /** Makes the admin's token in the home, unless one is configured or was made before. */
    Tokens(Section root, Path home) {
        this.home = home;
        table = read(root, home, local);
    }

    /** Checks the tokens of another configuration, and returns what puts them in force. */
    Runnable prepare(Section root) {
        Table next = read(root, home, local);
        return () -> table = next;
    }

    private static Table read(Section root, Path home, String local) {
        Section auth = root.section("gateway").section("auth");
        Optional<String> configured = tokenIn(auth);
        String admin = configured.orElseGet(() -> keptIn(home.resolve(FILE)));
        String adminSource = configured.isPresent()
                ? "gateway.auth.token"
                : home.resolve(FILE).toString();
        Map<String, Identity> owners = new HashMap<>(Map.of(local, Identity.ADMIN));
        owners.put(admin, Identity.ADMIN);
        Section clients = auth.section("clients");
        for (String name : new TreeSet<>(clients.keys())) {
            Section client = clients.section(name);
            String token = tokenIn(client).orElseThrow(() -> clients.invalid(name, "has no token."));
            Identity other = owners.put(token, Identity.client(name, agentsOf(client, root)));
            if (other != null) {
                throw client.invalid(
                        "token",
                        "is the same as that of " + (other.isAdmin() ? "the admin" : other.name())
                                + ". A token decides who a client is, so each needs its own.");
            }
        }
        return new Table(admin, adminSource, owners);
    }

    private static Set<String> agentsOf(Section client, Section root) {
        Set<String> known = new TreeSet<>(root.section("agents").section("entries").keys());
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

    /** Takes as long however much of a token is right. */
    Optional<Identity> identify(String shown) {
        byte[] bytes = shown.strip().getBytes(UTF_8);
        return table.owners.entrySet().stream()
                .filter(owner -> MessageDigest.isEqual(bytes, owner.getKey().getBytes(UTF_8)))
                .map(Map.Entry::getValue)
                .findAny();
    }

    String admin() {
        return table.admin;
    }

    /** The key or the file in which an operator finds the admin's token. */
    String adminSource() {
        return table.adminSource;
    }

    /** An admin's token that dies with this process. */
    String local() {
        return local;
    }

    private static Optional<String> tokenIn(Section section) {
        Optional<String> token = section.text("token").map(String::strip);
        if (token.filter(String::isEmpty).isPresent()) {
            throw section.invalid("token", "is empty.");
        }
        return token;
    }

    private static String keptIn(Path file) {
        try {
            String kept = Files.exists(file) ? Files.readString(file).strip() : "";
            if (!kept.isEmpty()) {
                return kept;
            }
            String token = fresh();
            // A temporary file is its owner's alone from the moment that it exists.
            Path draft = Files.createTempFile(file.getParent(), FILE, null);
            Files.writeString(draft, token + "\n", StandardOpenOption.SYNC);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            return token;
        } catch (IOException e) {
            throw new SetupException("Cannot keep the admin's token in " + file + ": " + e, e);
        }
    }

    private static String fresh() {
        byte[] bytes = new byte[24];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    private record Table(String admin, String adminSource, Map<String, Identity> owners) {}
}

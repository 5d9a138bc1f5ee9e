package dev.laneway.plugins.http;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigUtil;
import dev.laneway.sdk.SetupException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One entry of {@code channels.http.clients}. */
record Client(String name, String token, @Nullable URI replyUrl) {
    /** No slash, since that ends the name in a route's chat. */
    private static final Pattern NAME = Pattern.compile("[\\w.-]{1,64}");

    private static final Pattern TOKEN = Pattern.compile("[!-~]{16,}");

    /** By name. */
    static Map<String, Client> allIn(Config channel) {
        Map<String, Client> clients = new TreeMap<>();
        Map<String, String> namesByToken = new HashMap<>();
        Set<String> names =
                channel.hasPath("clients") ? channel.getObject("clients").keySet() : Set.of();
        for (String name : new TreeSet<>(names)) {
            Client client = from(name, channel.getConfig(ConfigUtil.joinPath("clients", name)));
            String other = namesByToken.put(client.token, name);
            if (other != null) {
                throw invalid(name, ".token is the same as that of " + other + ". Each client needs its own.");
            }
            clients.put(name, client);
        }
        if (clients.isEmpty()) {
            throw new SetupException("Set channels.http.clients.<name>.token for at least one client.");
        }
        return clients;
    }

    private static Client from(String name, Config settings) {
        if (!NAME.matcher(name).matches()) {
            throw invalid(name, " needs a name of at most 64 letters, digits, dots, dashes and underscores.");
        }
        String token = settings.hasPath("token") ? settings.getString("token").strip() : "";
        if (!TOKEN.matcher(token).matches()) {
            throw invalid(
                    name,
                    ".token must have at least 16 ASCII characters, and no space. Make one with: openssl rand -hex 24");
        }
        return new Client(name, token, settings.hasPath("replyUrl") ? url(name, settings.getString("replyUrl")) : null);
    }

    /** The library's own words would repeat the address, which may hold a secret. */
    private static URI url(String name, String written) {
        try {
            return HttpRequest.newBuilder(URI.create(written.strip())).build().uri();
        } catch (IllegalArgumentException e) {
            throw invalid(name, ".replyUrl must be an http or https address, such as https://app.example.org/replies");
        }
    }

    private static SetupException invalid(String name, String problem) {
        return new SetupException("channels.http.clients." + name + problem);
    }

    @Override
    public String toString() {
        return name;
    }
}

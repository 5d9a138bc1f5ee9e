package dev.laneway.gateway.protocol;

import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Limits;
import dev.laneway.core.message.Requester;
import dev.laneway.core.message.SessionKey;
import dev.laneway.gateway.home.Home;
import dev.laneway.sdk.Sender;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who a client is, and so which agents it reaches and which sessions it can name.
 *
 * <p>Every key that a client names gets that client's prefix, with no exception and no way out of it. Isolation
 * therefore rests on this one mapping, and not on a check in each method.
 */
public final class Identity {
    /** The channel of all gateway clients. */
    static final String CHANNEL = Home.LOCAL_CHANNEL;

    /** What the full key of each of the main agent's sessions begins with. */
    public static final String AGENT = SessionKey.prefixOf(SessionKey.MAIN_AGENT);

    public static final Identity ADMIN = new Identity(Sender.of("admin"), true, "", Set.of());

    private final Sender sender;
    private final boolean admin;

    /** What follows the agent in each of its keys. */
    private final String scope;

    private final Set<String> agents;

    private Identity(Sender sender, boolean admin, String scope, Set<String> agents) {
        this.sender = sender;
        this.admin = admin;
        this.scope = scope;
        this.agents = agents;
    }

    /**
     * An owner of sessions. Its sender id is qualified, so that one named "admin" does not own the admin's messages.
     *
     * @param agents those that it reaches beside the main one
     */
    public static Identity client(String name, Set<String> agents) {
        Set<String> all = new HashSet<>(agents);
        all.add(SessionKey.MAIN_AGENT);
        return new Identity(
                new Sender(Keys.join("client", name), name), false, Keys.join(CHANNEL, name) + ":", Set.copyOf(all));
    }

    /** A session's key as people type it. Another agent's is typed in full. */
    public static String shortName(String key) {
        return key.startsWith(AGENT) ? key.substring(AGENT.length()) : key;
    }

    /** The full key of what an operator has typed. */
    public static String fullKey(String typed) {
        String key = typed.strip();
        return key.startsWith(SessionKey.prefixOf(SessionKey.agentOf(key))) ? key : AGENT + key;
    }

    public String name() {
        return sender.name();
    }

    public String senderId() {
        return sender.id();
    }

    public boolean isAdmin() {
        return admin;
    }

    public boolean reaches(String agent) {
        return admin || agents.contains(agent);
    }

    Sender sender() {
        return sender;
    }

    public Requester requester() {
        return Requester.of(CHANNEL, sender.id(), admin);
    }

    /** The engine's key for the session that this client names so. */
    String engineKey(String named) {
        String key = fullKey(named);
        String agent = SessionKey.agentOf(key);
        if (!reaches(agent)) {
            throw noSuchAgent(agent);
        }
        String prefix = prefixIn(agent);
        String name = key.substring(SessionKey.prefixOf(agent).length());
        int room = Limits.KEY_LENGTH - prefix.length();
        if (name.isEmpty() || name.length() > room || key.chars().anyMatch(Character::isISOControl)) {
            throw Refusal.invalid("A session's name has 1 to " + room + " characters, and no control character.");
        }
        return prefix + name;
    }

    /** The same for an agent that does not exist and for one that is closed to a client, which need not learn of it. */
    static Refusal noSuchAgent(String agent) {
        return Refusal.invalid("There is no agent " + Refusal.quote(agent) + " that you can reach.");
    }

    /** What the engine's keys of the sessions that this client may see begin with. */
    List<String> visiblePrefixes() {
        return admin ? List.of("") : agents.stream().map(this::prefixIn).toList();
    }

    boolean sees(String engineKey) {
        if (admin) {
            return true;
        }
        String agent = SessionKey.agentOf(engineKey);
        return agents.contains(agent) && engineKey.startsWith(prefixIn(agent));
    }

    /** This client's name for a session that it may see. */
    String shownKey(String engineKey) {
        if (admin) {
            return engineKey;
        }
        String agent = SessionKey.agentOf(engineKey);
        return SessionKey.prefixOf(agent) + engineKey.substring(prefixIn(agent).length());
    }

    /** What the engine's keys of its sessions with an agent begin with. */
    public String prefixIn(String agent) {
        return SessionKey.prefixOf(agent) + scope;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Identity that
                && admin == that.admin
                && sender.equals(that.sender)
                && agents.equals(that.agents);
    }

    @Override
    public int hashCode() {
        return sender.hashCode();
    }
}

package dev.laneway.core.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names a session. Any text within the rules will do; the engine's own keys begin with {@code agent:<id>:}. */
public record SessionKey(String value) {
    /** The id of the agent that every engine has. */
    public static final String MAIN_AGENT = "main";

    private static final String AGENT = "agent:";
    private static final String MAIN_PREFIX = AGENT + MAIN_AGENT + ":";

    /** What the keys of tasks' sessions begin with. */
    public static final String TASK_PREFIX = MAIN_PREFIX + "task:";

    private static final Pattern TASK = Pattern.compile(TASK_PREFIX + "([1-9]\\d{0,17})");

    /** @throws IllegalArgumentException with the broken rule, in words for a sender */
    public SessionKey {
        if (value.isBlank()
                || value.length() > Limits.KEY_LENGTH
                || value.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException(
                    "A session key has 1 to " + Limits.KEY_LENGTH + " characters, none of them a control character.");
        }
        // A store would give such a key back changed, as that of another session.
        if (!UTF_8.newEncoder().canEncode(value)) {
            throw new IllegalArgumentException("A session key must not hold half of a surrogate pair.");
        }
    }

    /** A session of the main agent. Each part is escaped. */
    public static SessionKey ofMainAgent(String... parts) {
        return new SessionKey(MAIN_PREFIX + Keys.join(parts));
    }

    /** What the keys of an agent's sessions begin with. */
    public static String prefixOf(String agent) {
        return AGENT + agent + ":";
    }

    /** The agent that a key begins with, or else {@code main}. For a task's session, see {@link Message#agent()}. */
    public static String agentOf(String key) {
        int end = key.startsWith(AGENT) ? key.indexOf(':', AGENT.length()) : -1;
        return end > AGENT.length() ? key.substring(AGENT.length(), end) : MAIN_AGENT;
    }

    /** The key that a session of the main agent would have with this one. */
    public static String forAgent(String agent, String key) {
        return agent.equals(MAIN_AGENT)
                ? key
                : prefixOf(agent) + (key.startsWith(MAIN_PREFIX) ? key.substring(MAIN_PREFIX.length()) : key);
    }

    public static SessionKey ofTask(long id) {
        return new SessionKey(TASK_PREFIX + id);
    }

    /** The task that runs in the session with this key, if one does. */
    public static Optional<Long> taskOf(String key) {
        if (!key.startsWith(TASK_PREFIX)) {
            return Optional.empty();
        }
        Matcher matcher = TASK.matcher(key);
        return matcher.matches() ? Optional.of(Long.parseLong(matcher.group(1))) : Optional.empty();
    }

    @Override
    public String toString() {
        return value;
    }
}

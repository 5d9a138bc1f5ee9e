package dev.laneway.testkit;

import dev.laneway.sdk.Caller;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import java.util.Map;

/** Makes the {@link Caller} of a filter, a command or a tool. Each person has a chat and a session of their own. */
public final class Callers {
    private Callers() {}

    /** A person who is no admin, in a direct chat. */
    public static Caller user(String id) {
        return direct(id, false);
    }

    /** An admin, in a direct chat. */
    public static Caller admin(String id) {
        return direct(id, true);
    }

    /** The same person, in a group. */
    public static Caller inGroup(Caller caller, String group) {
        return new Caller(
                caller.sender(), Route.of("test", group), "test:" + group, caller.isAdmin(), true, caller.attributes());
    }

    private static Caller direct(String id, boolean isAdmin) {
        return new Caller(Sender.of(id), Route.of("test", id), "test:" + id, isAdmin, false, Map.of());
    }
}

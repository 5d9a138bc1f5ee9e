package dev.laneway.core.internal.run;

import dev.laneway.sdk.Route;
import java.util.List;
import java.util.Set;

/** Who is to be found in which chat. Both methods read the store. */
public interface ChatDirectory {
    /** The person of a direct chat that has written; nobody for any other. */
    Set<String> personOf(Route route);

    /** The direct chats that these owners have had on a channel, outside any thread. */
    List<Route> directChats(String channel, Set<String> owners);
}

package dev.laneway.gateway.protocol;

/**
 * For whom something about a session is written. Only an admin gets the detail of a failure.
 *
 * @param key this reader's name for the session
 */
record Reader(String key, boolean isAdmin) {
    static Reader of(Identity identity, String engineKey) {
        return new Reader(identity.shownKey(engineKey), identity.isAdmin());
    }
}

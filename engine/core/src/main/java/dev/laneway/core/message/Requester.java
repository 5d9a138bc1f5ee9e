package dev.laneway.core.message;

/**
 * Somebody who asks to cancel something. Owners may cancel their own, and admins anybody's.
 *
 * @param owner a sender's id, qualified by its channel, since two platforms can issue the same id. It is the same on
 *     each of that channel's accounts.
 */
public record Requester(String owner, boolean admin) {
    /** The embedding program or the operator. */
    public static final Requester ADMIN = new Requester("", true);

    /** Owns nothing, so it can cancel nothing. */
    public static final Requester NOBODY = new Requester("", false);

    public static Requester of(String channel, String senderId, boolean admin) {
        return new Requester(Keys.join(AccountId.of(channel).channel(), senderId), admin);
    }

    public boolean mayCancel(Message message) {
        return admin || message.origin().owners().contains(owner);
    }
}

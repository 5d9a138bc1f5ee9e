package dev.laneway.core.api;

import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import java.util.List;
import java.util.Optional;

/** Lets an operator admit a stranger who has written to the bot, without a change of configuration. */
public interface PairingAdmin {
    /** The codes that are still valid. */
    List<Request> pending();

    List<Member> members();

    /** Lets in whoever got this code, and tells them. Empty if no valid code matches. */
    Optional<Member> approve(String code);

    /** Withdraws a code. Its owner is told nothing, and gets no other until it would have expired. */
    Optional<Request> deny(String code);

    /**
     * Takes a person's approvals back, on every account of the channel unless it names one, and cancels their waiting messages, runs and
     * subagents wherever the configuration does not let them in. False if there was no approval.
     */
    boolean revoke(String channel, String senderId);

    /**
     * A stranger's code.
     *
     * @param expiresAt milliseconds since the epoch
     */
    record Request(String code, Route route, Sender sender, long expiresAt) {}

    /**
     * Somebody who was let in by pairing.
     *
     * @param approvedAt milliseconds since the epoch
     */
    record Member(String channel, Sender sender, long approvedAt) {}
}

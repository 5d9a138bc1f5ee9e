package dev.laneway.cluster;

import dev.laneway.core.cluster.Member;
import org.apache.pekko.actor.Address;
import org.apache.pekko.cluster.MemberStatus;

/** A member that has not been downed, as this node's Pekko sees it. It may be this node. */
record Peer(String id, Address address, long uid, MemberStatus status, boolean isReachable) {
    private static final String ROLE = "node:";

    /** A member carries the id of its row as a role, since the row is written before Pekko starts. */
    static String roleOf(String id) {
        return ROLE + id;
    }

    static Peer of(org.apache.pekko.cluster.Member member, boolean isReachable) {
        String role = member.getRoles().stream()
                .filter(it -> it.startsWith(ROLE))
                .findAny()
                .orElseThrow();
        return new Peer(
                role.substring(ROLE.length()),
                member.address(),
                member.uniqueAddress().longUid(),
                member.status(),
                isReachable);
    }

    boolean isJoining() {
        return status.equals(MemberStatus.joining());
    }

    boolean isUp() {
        return status.equals(MemberStatus.up());
    }

    /** It has handed everything over, and its process may end at any moment. */
    boolean isExiting() {
        return status.equals(MemberStatus.exiting());
    }

    boolean takesCalls() {
        return isReachable && !isExiting();
    }

    String hostAndPort() {
        return address.getHost().orElseThrow() + ":" + address.getPort().orElseThrow();
    }

    Member asMember() {
        Member.State state = isJoining() ? Member.State.JOINING : isUp() ? Member.State.UP : Member.State.LEAVING;
        return new Member(id, hostAndPort(), isReachable || isExiting() ? state : Member.State.UNREACHABLE);
    }
}

package dev.laneway.core.post;

import java.util.List;
import java.util.stream.Stream;

/**
 * The posts in one chat that its agent has not heard of.
 *
 * @param posts the newest, oldest first
 * @param leftOut how many older ones made room for them
 * @param failures how many turns have failed with them
 */
record Unheard(List<Post> posts, int leftOut, int failures) {
    static final Unheard NONE = new Unheard(List.of(), 0, 0);

    private static final int KEPT = 5;

    Unheard plus(Post post) {
        int surplus = posts.size() < KEPT ? 0 : 1;
        return new Unheard(
                Stream.concat(posts.stream().skip(surplus), Stream.of(post)).toList(), leftOut + surplus, failures);
    }

    /** What is left once the agent has heard of the post with this number, and so of all before it. */
    Unheard after(long number) {
        List<Post> newer = posts.stream().filter(post -> post.number() > number).toList();
        return newer.size() == posts.size() ? this : new Unheard(newer, 0, 0);
    }

    Unheard failed() {
        return new Unheard(posts, leftOut, failures + 1);
    }
}

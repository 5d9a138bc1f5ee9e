package dev.laneway.sdk.runtime;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Drops the reasoning that some models write between tags at the start of a message. One instance reads one message. */
public final class LeadingReasoning {
    private static final Pattern OPENING =
            Pattern.compile("(?i)\\s*<((?:[a-z]+:)?(?:think|thinking|thought|thoughts|reasoning))>");
    private static final Pattern BLOCK = Pattern.compile(OPENING + "(?s:.*?)</\\1>");

    private final StringBuilder held = new StringBuilder();
    private boolean isInBlock;
    private boolean hadBlock;
    private boolean isOver;

    /** Begins a message. */
    public LeadingReasoning() {}

    /** What may be shown now. Text is held for as long as it may be a tag. */
    @SuppressWarnings("JdkObsolete") // This reads a stream, which is what hitEnd is for.
    public String add(String delta) {
        if (isOver) {
            return delta;
        }
        held.append(delta);
        if (isInBlock && !delta.contains(">")) {
            return "";
        }
        for (Matcher block = BLOCK.matcher(held); block.lookingAt(); block.reset()) {
            held.delete(0, block.end());
            hadBlock = true;
        }
        Matcher opening = OPENING.matcher(held);
        isInBlock = opening.lookingAt();
        isOver = !isInBlock && !opening.hitEnd();
        if (!isOver) {
            return "";
        }
        return hadBlock ? held.toString().stripLeading() : held.toString();
    }
}

package dev.laneway.core.internal.queue;

import dev.laneway.core.message.Message;
import java.util.regex.Pattern;

/** Tells text that a reader would see from text that only takes up room. */
public final class Visibility {
    /** Not space, a control, a format character or a mark without its letter; nor a Hangul filler or blank Braille. */
    private static final Pattern VISIBLE =
            Pattern.compile("[^\\p{Z}\\p{Cc}\\p{Cf}\\p{Mn}\\u115F\\u1160\\u3164\\uFFA0\\u2800]");

    private Visibility() {}

    /** Whether an answer to this message is blank, or is a heartbeat's word that all is well. */
    public static boolean saysNothing(Message lead, String text) {
        return !showsAnything(text) || (lead.origin().isHeartbeat() && AllClear.is(text));
    }

    public static boolean showsAnything(CharSequence text) {
        return VISIBLE.matcher(text).find();
    }
}

package dev.laneway.core.message;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.queue.DebounceDefaultsProvider;
import java.time.Duration;

/** Past these, the answer is a quick refusal. */
public final class Limits {
    public static final int TEXT_BYTES = 1 << 20;
    public static final int ATTACHMENT_BYTES = Attachment.MAX_BYTES;
    public static final int ATTACHMENTS = 100;

    /** Of the messages that are joined as one album. */
    public static final int PARTS = 256;

    public static final int ATTRIBUTES = 32;

    /** Of the names and values of a message's attributes together, in characters. */
    public static final int ATTRIBUTES_LENGTH = 4096;

    public static final int CAP = 1000;
    public static final Duration DEBOUNCE = DebounceDefaultsProvider.MAX_WINDOW;

    /** Of a session key or a message id, in characters. */
    public static final int KEY_LENGTH = 1024;

    /** Of all that one run writes, in characters. */
    public static final int REPLY_LENGTH = 8 << 20;

    /** Of the texts that go to a runtime together, which are all in memory then. The rest wait for the next batch. */
    public static final int BATCH_TEXT_BYTES = 8 << 20;

    private Limits() {}
}

package dev.laneway.plugins.llm.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A response's bytes, which end with an exception once there are more than any answer needs. It remembers the last. */
final class LimitedBody extends FilterInputStream {
    private static final long MOST_BYTES = 128L << 20;
    private static final long MOST_EVENT_BYTES = 8L << 20;
    private static final int TAIL_BYTES = 2048;

    private final byte[] tail = new byte[TAIL_BYTES];
    private int tailLength;
    private long total;
    private long eventStart;

    LimitedBody(InputStream body) {
        super(body);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (isOverLimit()) {
            throw new IOException("The response is too long");
        }
        int count = in.read(buffer, offset, length);
        if (count > 0) {
            total += count;
            int added = Math.min(count, TAIL_BYTES);
            int kept = Math.min(tailLength, TAIL_BYTES - added);
            System.arraycopy(tail, tailLength - kept, tail, 0, kept);
            System.arraycopy(buffer, offset + count - added, tail, kept, added);
            tailLength = kept + added;
        }
        return count;
    }

    void eventEnded() {
        eventStart = total;
    }

    boolean isOverLimit() {
        return total > MOST_BYTES || total - eventStart > MOST_EVENT_BYTES;
    }

    String tail() {
        return new String(tail, 0, tailLength, UTF_8);
    }
}

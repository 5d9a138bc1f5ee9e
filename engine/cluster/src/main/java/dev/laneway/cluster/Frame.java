package dev.laneway.cluster;

import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.pekko.actor.ActorRef;

/**
 * A request or an answer, or a part of a large one.
 *
 * @param call the caller's number for it
 * @param unit empty in an answer, and in a request to a node
 * @param size of the whole, of which these bytes begin at the offset
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares frames, and a log must not show their bytes.
record Frame(Kind kind, long call, String unit, long tenure, int size, int offset, byte[] bytes) implements Signal {
    /** Leaves room for the headers in one of Artery's frames, which hold 256 KiB. */
    static final int PART_BYTES = 240 * 1024;

    Frame {
        if (offset < 0 || (long) offset + bytes.length > size) {
            throw new IllegalArgumentException("A part lies outside its frame");
        }
    }

    enum Kind {
        REQUEST,
        ANSWER,
        /** The bytes are a message in UTF-8. */
        FAILURE,
        /** The tenure has ended, so this request was not carried out, and no later one for that tenure will be. */
        NOT_HERE
    }

    static Frame request(long call, String unit, long tenure, byte[] bytes) {
        return new Frame(Kind.REQUEST, call, unit, tenure, bytes.length, 0, bytes);
    }

    Frame reply(Kind how, byte[] with) {
        return new Frame(how, call, "", 0, with.length, 0, with);
    }

    boolean isWhole() {
        return bytes.length == size;
    }

    Frame with(int start, byte[] part) {
        return new Frame(kind, call, unit, tenure, size, start, part);
    }

    void sendTo(ActorRef receiver, ActorRef sender) {
        if (receiver.path().address().hasLocalScope()) {
            receiver.tell(this, sender);
        } else {
            inParts(part -> receiver.tell(part, sender));
        }
    }

    void inParts(Consumer<Frame> wire) {
        if (size <= PART_BYTES) {
            wire.accept(this);
            return;
        }
        for (int start = 0; start < size; start += PART_BYTES) {
            wire.accept(with(start, Arrays.copyOfRange(bytes, start, Math.min(size, start + PART_BYTES))));
        }
    }
}

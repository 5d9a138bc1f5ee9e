package dev.laneway.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.NotSerializableException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.pekko.serialization.ByteBufferSerializer;
import org.apache.pekko.serialization.SerializerWithStringManifest;

/** Signals as bytes. Two releases meet during an upgrade, so a change of a layout needs a new manifest. */
final class WireFormat extends SerializerWithStringManifest implements ByteBufferSerializer {
    private static final int IDENTIFIER = 17_355;
    private static final int HEADER_BYTES = 2048;

    @Override
    public int identifier() {
        return IDENTIFIER;
    }

    @Override
    public String manifest(Object signal) {
        return switch ((Signal) signal) {
            case Signal.Locate locate -> "?";
            case Signal.Located located -> "!";
            case Frame frame -> "F";
        };
    }

    @Override
    public void toBinary(Object signal, ByteBuffer out) {
        switch ((Signal) signal) {
            case Signal.Locate locate -> put(out, locate.unit());
            case Signal.Located located -> {
                put(out, located.unit());
                put(out, located.node());
                out.putLong(located.tenure());
            }
            case Frame frame -> {
                put(out, frame.kind().name());
                out.putLong(frame.call());
                put(out, frame.unit());
                out.putLong(frame.tenure()).putInt(frame.size()).putInt(frame.offset());
                put(out, frame.bytes());
            }
        }
    }

    @Override
    public Object fromBinary(ByteBuffer in, String manifest) throws NotSerializableException {
        try {
            return read(in, manifest);
        } catch (BufferUnderflowException | IllegalArgumentException damaged) {
            throw new NotSerializableException("A damaged signal of the kind " + manifest + ": " + damaged);
        }
    }

    private static Signal read(ByteBuffer in, String manifest) throws NotSerializableException {
        return switch (manifest) {
            case "?" -> new Signal.Locate(text(in));
            case "!" -> new Signal.Located(text(in), text(in), in.getLong());
            case "F" ->
                new Frame(
                        Frame.Kind.valueOf(text(in)),
                        in.getLong(),
                        text(in),
                        in.getLong(),
                        in.getInt(),
                        in.getInt(),
                        bytes(in));
            default -> throw new NotSerializableException(manifest);
        };
    }

    @Override
    public byte[] toBinary(Object signal) {
        int payload = signal instanceof Frame frame ? frame.bytes().length : 0;
        // Artery's own buffers have this order.
        ByteBuffer out = ByteBuffer.allocate(payload + HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        toBinary(signal, out);
        return Arrays.copyOf(out.array(), out.position());
    }

    @Override
    public Object fromBinary(byte[] bytes, String manifest) throws NotSerializableException {
        return fromBinary(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN), manifest);
    }

    private static void put(ByteBuffer out, String text) {
        put(out, text.getBytes(UTF_8));
    }

    private static void put(ByteBuffer out, byte[] bytes) {
        out.putInt(bytes.length).put(bytes);
    }

    private static String text(ByteBuffer in) {
        return new String(bytes(in), UTF_8);
    }

    private static byte[] bytes(ByteBuffer in) {
        int length = in.getInt();
        if (length < 0 || length > in.remaining()) {
            throw new BufferUnderflowException();
        }
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }
}

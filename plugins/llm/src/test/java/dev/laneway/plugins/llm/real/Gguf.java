package dev.laneway.plugins.llm.real;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Builds a file in version 3 of GGUF, the format of llama.cpp's models: metadata, then 32-bit tensors. */
final class Gguf {
    private static final int ALIGNMENT = 32;
    private static final int UINT32 = 4;
    private static final int INT32 = 5;
    private static final int FLOAT32 = 6;
    private static final int BOOLEAN = 7;
    private static final int STRING = 8;
    private static final int ARRAY = 9;
    private static final int TENSOR_OF_FLOAT32 = 0;

    private final Bytes metadata = new Bytes();
    private final Bytes tensorIndex = new Bytes();
    private final Bytes tensorData = new Bytes();
    private int keys;
    private int tensors;

    Gguf put(String key, String value) {
        key(key, STRING).string(value);
        return this;
    }

    Gguf put(String key, int value) {
        key(key, UINT32).int32(value);
        return this;
    }

    Gguf put(String key, float value) {
        key(key, FLOAT32).float32(value);
        return this;
    }

    Gguf put(String key, boolean value) {
        key(key, BOOLEAN).out.write(value ? 1 : 0);
        return this;
    }

    Gguf putStrings(String key, List<String> values) {
        values.forEach(array(key, STRING, values)::string);
        return this;
    }

    Gguf putIntegers(String key, List<Integer> values) {
        values.forEach(array(key, INT32, values)::int32);
        return this;
    }

    Gguf putFloats(String key, List<Float> values) {
        values.forEach(array(key, FLOAT32, values)::float32);
        return this;
    }

    /** The format lists a tensor's dimensions from the innermost outwards. One row makes a vector. */
    Gguf tensor(String name, float[]... rows) {
        tensors++;
        tensorIndex.string(name).int32(rows.length == 1 ? 1 : 2).int64(rows[0].length);
        if (rows.length > 1) {
            tensorIndex.int64(rows.length);
        }
        tensorIndex.int32(TENSOR_OF_FLOAT32).int64(tensorData.out.size());
        for (float[] row : rows) {
            for (float value : row) {
                tensorData.float32(value);
            }
        }
        tensorData.align();
        return this;
    }

    byte[] toBytes() {
        Bytes file = new Bytes();
        file.out.writeBytes("GGUF".getBytes(UTF_8));
        file.int32(3).int64(tensors).int64(keys).add(metadata).add(tensorIndex).align();
        return file.add(tensorData).out.toByteArray();
    }

    private Bytes key(String key, int type) {
        keys++;
        return metadata.string(key).int32(type);
    }

    private Bytes array(String key, int type, List<?> values) {
        return key(key, ARRAY).int32(type).int64(values.size());
    }

    private static final class Bytes {
        final ByteArrayOutputStream out = new ByteArrayOutputStream();

        Bytes int32(int value) {
            out.writeBytes(ByteBuffer.allocate(4)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(value)
                    .array());
            return this;
        }

        Bytes int64(int value) {
            return int32(value).int32(0);
        }

        void float32(float value) {
            int32(Float.floatToIntBits(value));
        }

        Bytes string(String value) {
            byte[] bytes = value.getBytes(UTF_8);
            int64(bytes.length).out.writeBytes(bytes);
            return this;
        }

        Bytes add(Bytes other) {
            out.writeBytes(other.out.toByteArray());
            return this;
        }

        void align() {
            out.writeBytes(new byte[Math.floorMod(-out.size(), ALIGNMENT)]);
        }
    }
}

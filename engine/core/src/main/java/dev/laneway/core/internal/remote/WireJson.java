package dev.laneway.core.internal.remote;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageText;
import dev.laneway.core.store.Store;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.introspect.MixInResolver;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** A sequence of values as JSON, each written and read by its declared type. */
final class WireJson {
    private final JsonMapper mapper;

    WireJson(Store store) {
        SimpleModule messages = new SimpleModule()
                .addSerializer(MessageText.class, new ValueSerializer<>() {
                    @Override
                    public void serialize(MessageText text, JsonGenerator out, SerializationContext context) {
                        out.writeString(text.read());
                    }
                })
                .addDeserializer(MessageText.class, new ValueDeserializer<>() {
                    @Override
                    public MessageText deserialize(JsonParser in, DeserializationContext context) {
                        return MessageText.of(in.getString());
                    }
                })
                .addSerializer(Message.class, new ValueSerializer<>() {
                    @Override
                    public void serialize(Message message, JsonGenerator out, SerializationContext context) {
                        context.writeValue(out, WireMessage.of(message));
                    }
                })
                .addDeserializer(Message.class, new ValueDeserializer<>() {
                    @Override
                    public Message deserialize(JsonParser in, DeserializationContext context) {
                        return context.readValue(in, WireMessage.class).asMessage(store);
                    }
                });
        mapper = JsonMapper.builder()
                .addModule(messages)
                .mixInOverrides(new SealedInterfaces())
                .enable(MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY)
                .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                // Escaped, half of a surrogate pair comes back as it was.
                .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                .build();
    }

    Writer writer() {
        return new Writer();
    }

    Reader reader(byte[] bytes) {
        return new Reader(mapper.createParser(bytes));
    }

    final class Writer {
        private final ByteArrayOutputStream out = new ByteArrayOutputStream();

        @CanIgnoreReturnValue
        Writer add(Type type, @Nullable Object value) {
            mapper.writerFor(mapper.constructType(type)).writeValue(out, value);
            out.write('\n');
            return this;
        }

        byte[] bytes() {
            return out.toByteArray();
        }
    }

    final class Reader implements AutoCloseable {
        private final JsonParser in;

        private Reader(JsonParser in) {
            this.in = in;
        }

        @Nullable
        Object next(Type type) {
            return mapper.readValue(in, mapper.constructType(type));
        }

        @Override
        public void close() {
            in.close();
        }
    }

    /** A value of a sealed interface is written with the name of its class. Only the permitted classes are ever made. */
    private static final class SealedInterfaces implements MixInResolver {
        @Override
        public @Nullable Class<?> findMixInClassFor(Class<?> type) {
            return type.isInterface() && type.isSealed() && type.getName().startsWith("dev.laneway.")
                    ? Named.class
                    : null;
        }

        @Override
        public boolean hasMixIns() {
            return true;
        }

        @Override
        public MixInResolver snapshot() {
            return this;
        }
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, include = JsonTypeInfo.As.WRAPPER_ARRAY)
    private interface Named {}
}

package dev.laneway.plugins.llm.dialect;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.internal.Json.JsonCodec;
import dev.langchain4j.internal.ProviderJsonSpec;
import dev.langchain4j.spi.json.ProviderJsonCodecFactory;
import java.io.UncheckedIOException;
import java.lang.reflect.Type;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes a request's body from LangChain4j as a tree instead of as text. A dialect can then change it without parsing it,
 * and it is encoded once. Left to itself, LangChain4j prints each body with indents, and that of Chat Completions twice.
 * LangChain4j finds this class as a service, and asks it to write nothing but bodies, since it reads no response here.
 */
public final class TreeCodecs implements ProviderJsonCodecFactory {
    private static final ThreadLocal<@Nullable Supplier<ObjectNode>> LAST_BODY = new ThreadLocal<>();

    /** The body that LangChain4j last meant to write on this thread. */
    static ObjectNode lastBody() {
        return requireNonNull(LAST_BODY.get(), "LangChain4j wrote no body").get();
    }

    static void forget() {
        LAST_BODY.remove();
    }

    @Override
    public JsonCodec create(ProviderJsonSpec spec) {
        ObjectMapper mapper = new ObjectMapper()
                .setDefaultPropertyInclusion(
                        JsonInclude.Include.valueOf(spec.inclusion().name()));
        if (spec.propertyNaming() == ProviderJsonSpec.PropertyNaming.SNAKE_CASE) {
            mapper.setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);
        }
        return new Codec(mapper);
    }

    private record Codec(ObjectMapper mapper) implements JsonCodec {
        @Override
        public String toJson(Object body) {
            LAST_BODY.set(() -> mapper.valueToTree(body));
            return "{}";
        }

        @Override
        public <T> T fromJson(String json, Class<T> type) {
            return fromJson(json, (Type) type);
        }

        @Override
        @SuppressWarnings("TypeParameterUnusedInFormals") // The signature is LangChain4j's.
        public <T> T fromJson(String json, Type type) {
            try {
                return mapper.readValue(json, mapper.constructType(type));
            } catch (JsonProcessingException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}

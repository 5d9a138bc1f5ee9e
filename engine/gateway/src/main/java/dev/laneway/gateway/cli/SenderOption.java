package dev.laneway.gateway.cli;

import java.util.HashMap;
import java.util.Map;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A person, as {@code --sender} names one. The id may have colons of its own, as a gateway client's has. */
record SenderOption(String channel, String id) {
    Map<String, Object> parameters() {
        return new HashMap<>(Map.of("channel", channel, "senderId", id));
    }

    @Override
    public String toString() {
        return channel + ":" + id;
    }

    static final class Converter implements ITypeConverter<SenderOption> {
        @Override
        public SenderOption convert(String typed) {
            String[] parts = typed.split(":", 2);
            if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
                throw new TypeConversionException(
                        "'" + typed + "' is not a channel and a sender's id, such as telegram:4711");
            }
            return new SenderOption(parts[0].strip(), parts[1].strip());
        }
    }
}

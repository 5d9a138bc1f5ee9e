package dev.laneway.plugins.llm.dialect;

import com.fasterxml.jackson.databind.JsonNode;

/** One protocol. All turns share an instance. */
public interface Dialect {
    Request write(Prompt prompt);

    /** Reads the events of one response into the answer. */
    EventReader reader(StreamedAnswer answer);

    /** Whether a tool's result may hold images. If not, they must follow it in a user's message. */
    boolean takesImagesInResults();

    /** Sees each event of a response that is not an error, in order. */
    interface EventReader {
        void read(JsonNode event);

        /** Called after the last event of a whole response. */
        void finish();

        /** Whether a response may be whole although it gave no reason for its stop. */
        default boolean mayEndWithoutReason() {
            return false;
        }
    }
}

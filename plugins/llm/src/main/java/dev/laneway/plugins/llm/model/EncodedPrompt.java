package dev.laneway.plugins.llm.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * The system prompt, encoded once. It is most of every request and never changes, and encoding it afresh was a quarter
 * of a turn's work. LangChain4j writes a short stand-in, which is replaced on the way out. The stand-in is random and
 * never leaves the process, so no message can hold it.
 */
public final class EncodedPrompt {
    private final String standIn;
    private final byte[] json;

    public EncodedPrompt(String prompt) {
        standIn = prompt.isBlank() ? "" : UUID.randomUUID().toString();
        json = new String(JsonStringEncoder.getInstance().quoteAsString(prompt)).getBytes(UTF_8);
    }

    /** What to write in a system message to have the prompt sent there; empty if there is no prompt. */
    public String standIn() {
        return standIn;
    }

    /** The body of a request, with the prompt in place of its stand-in. */
    byte[] fillIn(String body) {
        int at = standIn.isEmpty() ? -1 : body.indexOf(standIn);
        if (at < 0) {
            return body.getBytes(UTF_8);
        }
        byte[] before = body.substring(0, at).getBytes(UTF_8);
        byte[] after = body.substring(at + standIn.length()).getBytes(UTF_8);
        return ByteBuffer.allocate(before.length + json.length + after.length)
                .put(before)
                .put(json)
                .put(after)
                .array();
    }
}

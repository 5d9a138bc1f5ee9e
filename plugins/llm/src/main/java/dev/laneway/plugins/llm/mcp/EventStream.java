package dev.laneway.plugins.llm.mcp;

import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * One stream of server-sent events, which may span several connections. The SDK's reader does not give out the events'
 * ids, which are needed to resume.
 */
final class EventStream {
    private final Runnable onLine;
    private final Consumer<String> onData;
    private String lastId = "";
    private Duration pause = Duration.ofSeconds(1);

    EventStream(Runnable onLine, Consumer<String> onData) {
        this.onLine = onLine;
        this.onData = onData;
    }

    /** Where to resume, if the server numbers its events. */
    Optional<String> lastId() {
        return Optional.of(lastId).filter(id -> id.matches("[ -~]+"));
    }

    /** How long the server wants to be left alone before that. */
    Duration pause() {
        return pause;
    }

    /**
     * Reads until the connection ends or breaks.
     *
     * @throws McpFailure if the answer is too large
     */
    void read(HttpAnswer answer) throws McpFailure {
        StringBuilder data = new StringBuilder();
        String id = lastId;
        try (BufferedReader lines = answer.lines()) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                onLine.run();
                String value = line.substring(line.indexOf(':') + 1).strip();
                if (line.isEmpty()) {
                    lastId = id;
                    dispatch(data);
                } else if (line.startsWith("data:")) {
                    data.append(value).append('\n');
                } else if (line.startsWith("id:")) {
                    id = value;
                } else if (line.startsWith("retry:") && value.matches("[0-9]{1,9}")) {
                    pause = Duration.ofMillis(Math.max(100, Long.parseLong(value)));
                }
            }
            dispatch(data);
        } catch (McpFailure tooLarge) {
            throw tooLarge;
        } catch (IOException broken) {
            // The caller knows whether anything is missing.
        }
    }

    private void dispatch(StringBuilder data) {
        if (!data.isEmpty()) {
            onData.accept(data.toString());
            data.setLength(0);
        }
    }
}

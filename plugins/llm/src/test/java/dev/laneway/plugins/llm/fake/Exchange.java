package dev.laneway.plugins.llm.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.plugins.llm.fake.Events.Ending;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A request that is held until it is answered. Whatever is written after the client has left is dropped. */
public final class Exchange {
    private final ModelRequest request;
    private final Socket socket;
    private final CountDownLatch disconnected;
    private final Service service;
    private final Events events;
    private boolean streaming;

    Exchange(ModelRequest request, Host host, Socket socket, CountDownLatch disconnected) {
        this.request = request;
        this.socket = socket;
        this.disconnected = disconnected;
        service = host.service;
        events = Events.of(request, host);
    }

    public ModelRequest request() {
        return request;
    }

    /** Sends part of the answer, and stays open. */
    public synchronized Exchange stream(String text) {
        return send(start() + events.text(text));
    }

    /** Sends a whole thought in two pieces, signed where the service signs, and stays open. Signatures begin with "sealed". */
    public synchronized Exchange think(String thought) {
        int half = thought.length() / 2;
        return send(start()
                + events.thought(thought.substring(0, half))
                + events.thought(thought.substring(half))
                + events.endThought());
    }

    /** Sends more of a thought, and does not end it. */
    public synchronized Exchange thinkOn(String text) {
        return send(start() + events.thought(text));
    }

    /** Sends reasoning that is only encrypted, where the service has that, and stays open. */
    public synchronized Exchange thinkInSecret() {
        return send(start() + events.hiddenThought());
    }

    /** Sends a call, whose arguments may be unfinished, and stays open. */
    public synchronized Exchange beginCall(ToolCall call) {
        return send(start() + events.call(call));
    }

    /** Sends more arguments for the last call, and stays open. */
    public synchronized Exchange streamArguments(String text) {
        return send(events.arguments(text));
    }

    /** Sends the headers and a comment, but no event, and stays open. */
    public synchronized void keepAlive() {
        send(": keep-alive\n\n");
    }

    /** Puts any text into the stream as it is, and stays open. */
    public synchronized Exchange raw(String text) {
        return send(start() + text);
    }

    /** Sends the rest of the answer, and ends. */
    public synchronized void answer(String text) {
        end(start() + events.text(text) + events.end(Ending.ANSWERED));
    }

    public synchronized void callTools(ToolCall... calls) {
        end(start()
                + Stream.of(calls).map(events::call).collect(Collectors.joining())
                + events.end(Ending.CALLED_TOOLS));
    }

    public void callTool(String name, String arguments) {
        callTools(ToolCall.of(name, arguments));
    }

    /** Ends as a whole answer does, with nothing more. */
    public void finish() {
        end(Ending.ANSWERED);
    }

    public void reachOutputLimit() {
        end(Ending.OUTPUT_LIMIT);
    }

    /** Ends because the answer has filled the model's window. */
    public void fillWindow() {
        end(Ending.WINDOW_FULL);
    }

    /** Ends with a refusal or a content filter, which Ollama does not have. */
    public void withhold() {
        end(Ending.WITHHELD);
    }

    /** Ends with Anthropic's {@code pause_turn}. */
    public void pause() {
        end(Ending.PAUSED);
    }

    /** Reports an error inside the stream. */
    public synchronized void failInStream(String message) {
        end(start() + events.error(message));
    }

    /** Ends the response properly, whether or not the answer was whole. */
    public synchronized void endEarly() {
        end(start());
    }

    /** Refuses the request with the service's error body. Headers are whole lines, such as "Retry-After: 1". */
    public void fail(int status, String message, String... headers) {
        respond(
                status,
                "application/json",
                Refusal.of(request.protocol(), service, status, message).body(),
                headers);
    }

    /** Responds with anything at all. */
    public synchronized void respond(int status, String contentType, String body, String... headers) {
        write("HTTP/1.1 %d Scripted\r\nContent-Type: %s\r\nContent-Length: %d\r\n%s\r\n%s"
                .formatted(
                        status,
                        contentType,
                        body.getBytes(UTF_8).length,
                        Stream.of(headers).map(line -> line + "\r\n").collect(Collectors.joining()),
                        body));
    }

    public void dropConnection() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public boolean isConnected() {
        return !socket.isClosed();
    }

    /** Waits until the connection is closed. */
    public void awaitDisconnect() throws InterruptedException {
        Patience.await(disconnected, "the client to close its connection to the model");
    }

    private String start() {
        return streaming ? "" : events.start();
    }

    private Exchange send(String content) {
        write(chunk(content));
        return this;
    }

    private synchronized void end(Ending ending) {
        end(start() + events.end(ending));
    }

    private void end(String lastEvents) {
        write(chunk(lastEvents) + "0\r\n\r\n");
    }

    private String chunk(String content) {
        String type = request.protocol() == Protocol.OLLAMA ? "application/x-ndjson" : "text/event-stream";
        String head =
                streaming ? "" : "HTTP/1.1 200 OK\r\nContent-Type: " + type + "\r\nTransfer-Encoding: chunked\r\n\r\n";
        streaming = true;
        // An empty chunk would end the response.
        return content.isEmpty()
                ? head
                : head + Integer.toHexString(content.getBytes(UTF_8).length) + "\r\n" + content + "\r\n";
    }

    private void write(String text) {
        try {
            socket.getOutputStream().write(text.getBytes(UTF_8));
        } catch (IOException clientLeft) {
            dropConnection();
        }
    }
}

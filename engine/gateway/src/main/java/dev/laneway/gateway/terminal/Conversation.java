package dev.laneway.gateway.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.laneway.core.message.Limits;
import dev.laneway.gateway.client.GatewayClient;
import dev.laneway.gateway.client.GatewayException;
import dev.laneway.gateway.terminal.Message.Author;
import dev.laneway.gateway.terminal.Message.State;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One session, followed across connections. Any thread may call it: the work is done in order on a thread of its own,
 * which alone touches the known messages and the view.
 */
final class Conversation implements AutoCloseable {
    private static final int HISTORY_PAGE = 1000;
    private static final int TASKS_PER_REFRESH = 200;

    private final Host host;
    private final Redial redial;
    private final View view;
    private final KnownMessages known;
    private final String session;
    private final JsonNode past;
    private final GatewayClient firstClient;
    private final OpenQuestions questions;
    private final Downloads downloads;
    private final Steers steers;
    private final Stops stops;
    private final BlockingQueue<Runnable> inbox = new LinkedBlockingQueue<>();
    private final Thread worker = Thread.ofVirtual().name("conversation").unstarted(this::work);
    private final CompletableFuture<Void> finished = new CompletableFuture<>();
    private final Map<String, CompletableFuture<Void>> unacknowledged = new HashMap<>();

    /** Those of the unacknowledged that were put on some connection, and so may have been stored. */
    private final Set<String> transmitted = new HashSet<>();

    private boolean inputEnded;
    private boolean worthChecking;
    private volatile @Nullable SessionLink connection;
    private volatile List<Message> open = List.of();
    private volatile boolean closed;

    /** Connects and reads the history at once. Nothing is shown before {@link #start()}, and nothing is missed. */
    Conversation(Host host, Redial redial, String sessionName, View view) {
        this.host = host;
        this.redial = redial;
        this.view = view;
        known = new KnownMessages(view);
        SessionLink first = new SessionLink();
        try {
            past = first.follow(sessionName);
        } catch (GatewayException e) {
            first.client.close();
            throw e;
        }
        session = past.path("sessionKey").asString(sessionName);
        questions = new OpenQuestions(session, view);
        downloads = new Downloads(host.downloads(), session, view);
        steers = new Steers(session, inbox::add);
        stops = new Stops(session, known, view, inbox::add);
        firstClient = first.client;
        connection = first;
    }

    String sessionKey() {
        return session;
    }

    void start() {
        worker.start();
    }

    /** The result completes once the gateway has the message, or it is known that it will not. */
    CompletableFuture<Void> send(String text) {
        CompletableFuture<Void> acknowledged = new CompletableFuture<>();
        inbox.add(() -> {
            Message message = Message.typed(UUID.randomUUID().toString(), text);
            unacknowledged.put(message.id(), acknowledged);
            if (text.getBytes(UTF_8).length > Limits.TEXT_BYTES) {
                // A frame past the gateway's limit would cut each connection that it is resent on.
                known.end(message.in(State.REFUSED, "a message may hold at most 1 MiB of text"), "");
            } else {
                known.update(message);
                transmit(message);
            }
        });
        return acknowledged;
    }

    /** Cancels what the screen shows as waiting or running, and what was typed before this. */
    void stop() {
        Stop pressed = Stop.pressedOn(open);
        inbox.add(() -> {
            SessionLink current = connection;
            stops.begin(pressed, transmitted, current == null ? null : current.client);
        });
    }

    void note(String text) {
        inbox.add(() -> view.note(text));
    }

    /** Every batch of work ends with a refresh, so an empty one is enough. */
    void redraw() {
        inbox.add(() -> {});
    }

    /** Whether {@link #stop()} has anything to do. */
    boolean isBusy() {
        return connection != null && !open.isEmpty();
    }

    /** The messages that have no outcome yet. */
    List<Message> open() {
        return open;
    }

    void endInput() {
        inbox.add(() -> {
            inputEnded = true;
            worthChecking = true;
        });
    }

    /** Completes when the input has ended and no reply is still to come. Fails if the gateway is lost for good. */
    CompletableFuture<Void> finished() {
        return finished;
    }

    /** Shows what has been heard so far, and disconnects. */
    @Override
    public void close() {
        inbox.add(() -> closed = true);
        if (worker.isAlive()) {
            Uninterruptibles.joinUninterruptibly(worker, Duration.ofSeconds(2));
        }
        closed = true;
        SessionLink last = connection;
        if (last != null) {
            last.client.close();
        }
    }

    private void work() {
        try {
            view.opened(session, past.at("/settings/mode/value").asString(""));
            new CatchUp(known, view, downloads, firstClient).with(past, view.pastWanted());
            questions.catchUp(past);
            refresh();
            while (!closed) {
                List<Runnable> batch = new ArrayList<>(List.of(inbox.take()));
                inbox.drainTo(batch, TASKS_PER_REFRESH);
                batch.forEach(Runnable::run);
                dismissQuestions();
                checkFinished();
                refresh();
            }
        } catch (InterruptedException | RuntimeException e) {
            finished.completeExceptionally(e);
        }
    }

    private void refresh() {
        open = known.open();
        SessionLink current = connection;
        if (current != null && view.showsWaiting()) {
            steers.check(open, current.client);
        }
        view.refresh(steers.marked(open), current != null);
        stops.forgetEnded();
        for (String id : List.copyOf(unacknowledged.keySet())) {
            if (known.find(id).filter(sent -> sent.state() == State.SENDING).isEmpty()) {
                transmitted.remove(id);
                requireNonNull(unacknowledged.remove(id)).complete(null);
            }
        }
    }

    /** Only once every line has arrived, since the last of them may be an answer. */
    private void dismissQuestions() {
        SessionLink current = connection;
        if (inputEnded
                && current != null
                && known.open().stream().noneMatch(message -> message.state() == State.SENDING)) {
            questions.dismiss(current.client);
        }
    }

    private void checkFinished() {
        SessionLink current = connection;
        if (!inputEnded || !worthChecking || current == null || !known.open().isEmpty() || finished.isDone()) {
            return;
        }
        worthChecking = false;
        try {
            if (!Subagents.workFor(session, current.client)) {
                // Events of the last turn may still be on their way; the history has it already.
                catchUp(current);
                if (known.open().isEmpty()) {
                    finished.complete(null);
                }
            }
        } catch (GatewayException e) {
            lose(current, why(e));
        }
    }

    private void transmit(Message message) {
        SessionLink current = connection;
        if (current == null || current.gatewayStopping) {
            return;
        }
        transmitted.add(message.id());
        current.client.request(
                "chat.send",
                Map.of("sessionKey", session, "message", message.text(), "idempotencyKey", message.id()),
                answer -> inbox.add(() -> known.acknowledged(answer)),
                failure -> inbox.add(() -> {
                    boolean willBeResent = switch (failure.kind()) {
                        case DISCONNECTED -> true;
                        case BUSY -> current.gatewayStopping;
                        case REFUSED -> false;
                    };
                    if (!willBeResent) {
                        known.end(message.in(State.REFUSED, why(failure)), "");
                    }
                }));
    }

    /** A message of ours that the history lacks is sent again. If the gateway has it after all, it says how it stands. */
    private void catchUp(SessionLink current) {
        JsonNode history = current.follow(session);
        Set<String> listed = new CatchUp(known, view, downloads, current.client).with(history, HISTORY_PAGE);
        questions.catchUp(history);
        stops.catchUp(listed, current.client);
        for (Message message : known.open()) {
            if (!listed.contains(message.id())) {
                if (message.author() == Author.THIS_CLIENT) {
                    transmit(message);
                } else {
                    known.forget(message.id());
                }
            }
        }
    }

    private void lose(SessionLink lost, String reason) {
        if (connection != lost || closed) {
            return;
        }
        connection = null;
        lost.client.close();
        view.note("Lost the gateway (" + reason + "). Reconnecting.");
        Thread.ofVirtual().name("redial").start(() -> {
            try {
                redial.until(this::reconnect).ifPresent(finished::completeExceptionally);
            } catch (InterruptedException e) {
                finished.completeExceptionally(e);
            }
        });
    }

    private void reconnect() {
        if (closed) {
            return;
        }
        SessionLink fresh = new SessionLink();
        inbox.add(() -> {
            connection = fresh;
            worthChecking = true;
            view.note("Connected again.");
            try {
                catchUp(fresh);
            } catch (GatewayException e) {
                lose(fresh, why(e));
            }
        });
    }

    private static String why(GatewayException failure) {
        return String.valueOf(failure.getMessage());
    }

    /** What it hears counts only while it is the current one. What it heard before that is in the history. */
    private final class SessionLink implements GatewayClient.Listener {
        final GatewayClient client = host.dial(this);
        boolean gatewayStopping;

        JsonNode follow(String key) {
            client.call("sessions.subscribe", Map.of("sessionKeys", List.of(key)));
            return client.call("chat.history", Map.of("sessionKey", key, "limit", HISTORY_PAGE));
        }

        @Override
        public void event(String name, JsonNode payload) {
            inbox.add(() -> {
                gatewayStopping |= name.equals("shutdown");
                if (connection == this) {
                    worthChecking = true;
                    if (payload.path("sessionKey").asString("").equals(session)) {
                        if (name.equals("run.file")) {
                            downloads.save(payload.path("file"), client);
                        } else {
                            known.event(name, payload);
                        }
                    }
                    questions.event(name, payload);
                }
            });
        }

        @Override
        public void lost(String reason) {
            inbox.add(() -> lose(this, reason));
        }
    }
}

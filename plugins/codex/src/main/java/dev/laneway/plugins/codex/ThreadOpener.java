package dev.laneway.plugins.codex;

import dev.laneway.plugins.codex.workspace.Access;
import dev.laneway.sdk.process.LineProtocol;
import dev.laneway.sdk.runtime.ConversationState;
import dev.laneway.sdk.runtime.Turn;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/**
 * Resumes a conversation's thread, or starts one. A thread with a history is given up only when Codex says that it is
 * gone, or refuses it in two turns running for no reason that passes; and only once another has started, since a fault
 * that stops every thread is not this one's.
 */
final class ThreadOpener {
    static final String HAS_HISTORY_KEY = "thread.hasHistory";

    private static final Logger log = LoggerFactory.getLogger(ThreadOpener.class);
    private static final String ID_KEY = "thread";

    /** The threads that were given up, one to a line. Codex may still have their files. */
    private static final String EARLIER_KEY = "thread.earlier";

    private static final String TOOLS_KEY = "thread.tools";
    private static final String REFUSED_KEY = "thread.refused";

    /** An app-server holds a thread for 60 s after its last use, also one that belongs to a replaced plugin. */
    private static final Duration HELD_THREAD_PATIENCE = Duration.ofSeconds(70);

    private static final Duration HELD_THREAD_PAUSE = Duration.ofSeconds(1);

    private final AppServer server;
    private final Turn turn;
    private final ConversationState state;
    private final Access access;
    private final List<DynamicTools.Specification> tools;

    ThreadOpener(AppServer server, Turn turn, Access access, List<DynamicTools.Specification> tools) {
        this.server = server;
        this.turn = turn;
        this.access = access;
        this.tools = tools;
        state = turn.state();
    }

    /** Every thread that a conversation with these values has had. */
    static List<String> threadsOf(Map<String, String> values) {
        return (values.getOrDefault(EARLIER_KEY, "") + values.getOrDefault(ID_KEY, ""))
                .lines()
                .toList();
    }

    /** Codex's description of the open thread, which the caller releases. */
    JsonNode open() throws IOException, InterruptedException {
        try {
            Optional<String> id = state.get(ID_KEY);
            Optional<JsonNode> resumed = id.isPresent() ? resume(id.get()) : Optional.empty();
            JsonNode opened = resumed.isPresent() ? resumed.get() : startWithTools();
            noteTools(resumed.isPresent());
            state.remove(REFUSED_KEY);
            return opened;
        } catch (Refusal refusal) {
            log.warn("Codex refused to open a thread: {}", refusal.detail());
            throw refusal;
        }
    }

    private Optional<JsonNode> resume(String id) throws IOException, InterruptedException {
        try {
            return Optional.of(resumeOnceFree(id));
        } catch (InterruptedException e) {
            server.release(id);
            throw e;
        } catch (Refusal refusal) {
            // A thread that was cut before it recorded a message cannot be resumed, and holds nothing.
            if (state.get(HAS_HISTORY_KEY).isEmpty()) {
                return Optional.empty();
            }
            if (refusal.mayPass()) {
                throw refusal;
            }
            log.warn("Codex could not resume the thread {}: {}", id, refusal.detail());
            if (refusal.saysThreadIsGone() || state.get(REFUSED_KEY).isPresent()) {
                return Optional.empty();
            }
            state.put(REFUSED_KEY, "true");
            throw new IOException(
                    refusal.getMessage() + ". If it does so again, this conversation starts afresh", refusal);
        }
    }

    private JsonNode resumeOnceFree(String id) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + HELD_THREAD_PATIENCE.toNanos();
        boolean unarchived = false;
        while (true) {
            try {
                return server.connection().call("thread/resume", server.policy().resume(id, access));
            } catch (Refusal refusal) {
                if (refusal.detail().contains("is archived") && !unarchived) {
                    server.connection().call("thread/unarchive", Map.of("threadId", id));
                    unarchived = true;
                } else if (refusal.detail().contains("active writer") && System.nanoTime() - deadline < 0) {
                    Thread.sleep(HELD_THREAD_PAUSE);
                } else {
                    throw refusal;
                }
            }
        }
    }

    /** Codex keeps the tools that a thread started with, and has no way to change them. The operator is told once. */
    private void noteTools(boolean isResumed) {
        String present = Integer.toHexString(tools.toString().hashCode());
        if (!state.get(TOOLS_KEY).equals(Optional.of(present))) {
            state.put(TOOLS_KEY, present);
            if (isResumed) {
                log.info(
                        "The tools have changed, but Codex keeps the earlier ones in the conversation {} until /new",
                        turn.conversationId());
            }
        }
    }

    private JsonNode startWithTools() throws IOException, InterruptedException {
        List<DynamicTools.Specification> offered = new ArrayList<>(tools);
        while (true) {
            try {
                return start(List.copyOf(offered));
            } catch (Refusal refusal) {
                if (!offered.removeIf(tool -> tool.isBlamedBy(refusal))) {
                    throw refusal;
                }
                log.warn("A plugin's tool is left out, because Codex refused it: {}", refusal.detail());
            }
        }
    }

    private JsonNode start(List<DynamicTools.Specification> offered) throws IOException, InterruptedException {
        Map<String, Object> parameters = server.policy().start(access);
        parameters.put("dynamicTools", offered);
        CompletableFuture<JsonNode> starting = server.connection().send("thread/start", parameters);
        try {
            JsonNode started = LineProtocol.await(starting);
            state.get(ID_KEY)
                    .ifPresent(
                            old -> state.put(EARLIER_KEY, state.get(EARLIER_KEY).orElse("") + old + "\n"));
            state.put(ID_KEY, started.at("/thread/id").asString(""));
            if (state.get(HAS_HISTORY_KEY).isPresent()) {
                state.remove(HAS_HISTORY_KEY);
                turn.reply().append("Codex no longer has the earlier part of this conversation, so it starts afresh.");
                turn.reply().send();
            }
            return started;
        } catch (InterruptedException e) {
            var unused = starting.thenAccept(
                    started -> server.release(started.at("/thread/id").asString("")));
            throw e;
        }
    }
}

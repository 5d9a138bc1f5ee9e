package dev.laneway.core.internal.remote;

import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/**
 * Tells an agent that has been removed from one that only this node lacks, as while a new file goes from node to node.
 * Any thread may call it.
 */
@Singleton
public final class MissingAgents {
    private static final long ASK_EVERY_MS = 2000;

    private final Peers peers;
    private final Provider<Profile> profile;
    private final Timekeeper time;
    private final Threads threads;

    /** By agent, those who wait for the next round of asking. An answer that is older than their message does not count. */
    private final Map<String, List<Runnable>> waiting = new HashMap<>();

    @Inject
    MissingAgents(Peers peers, Provider<Profile> profile, Timekeeper time, Threads threads) {
        this.peers = peers;
        this.profile = profile;
        this.time = time;
        this.threads = threads;
        if (peers.isCluster()) {
            peers.serveNode(AgentCalls.class, agent -> CompletableFuture.completedFuture(isHere(agent)));
        }
    }

    /** Runs the action once every other node has said that it lacks the agent too, unless this one gets it first. */
    public void whenNoNodeHas(String agent, Runnable action) {
        if (peers.isCluster()) {
            askLater(agent, List.of(action));
        } else {
            action.run();
        }
    }

    private synchronized void askLater(String agent, List<Runnable> actions) {
        if (!waiting.containsKey(agent)) {
            time.after(ASK_EVERY_MS, () -> threads.startVirtual("A missing agent", () -> ask(agent)));
        }
        waiting.computeIfAbsent(agent, first -> new ArrayList<>()).addAll(actions);
    }

    private synchronized List<Runnable> takeWaiting(String agent) {
        return Objects.requireNonNull(waiting.remove(agent));
    }

    private void ask(String agent) {
        List<Runnable> actions = takeWaiting(agent);
        if (isHere(agent)) {
            return;
        }
        var unused = peers.askOthers(AgentCalls.class, node -> node.has(agent)).thenAccept(answers -> {
            if (peers.others().stream().anyMatch(other -> answers.getOrDefault(other.id(), true))) {
                askLater(agent, actions);
            } else {
                actions.forEach(Runnable::run);
            }
        });
    }

    private boolean isHere(String agent) {
        return profile.get().agents().containsKey(agent);
    }

    interface AgentCalls {
        CompletableFuture<Boolean> has(String agent);
    }
}

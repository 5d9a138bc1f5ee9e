package dev.laneway.gateway.cli;

import dev.laneway.core.Laneway;
import dev.laneway.core.api.Task;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.message.Utterance;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;

/** Runs one stored task and its subagents on an engine that is only opened. Nobody's waiting messages run. */
final class ForegroundTask {
    private final Laneway engine;
    private final long id;
    private final List<String> answers = new CopyOnWriteArrayList<>();
    private final Semaphore idled = new Semaphore(0);
    private final AtomicBoolean ended = new AtomicBoolean();

    ForegroundTask(Laneway engine, long id) {
        this.engine = engine;
        this.id = id;
    }

    /** Returns all that the task answered, once it and its subagents have nothing left to do. */
    String run() {
        engine.subscribe(this::follow);
        Runtime.getRuntime().addShutdownHook(new Thread(this::end));
        try {
            engine.startTasksFrom(id);
            do {
                idled.acquireUninterruptibly();
            } while (hasWork());
            engine.eventsDelivered().join();
            return String.join("\n\n", answers);
        } finally {
            end();
        }
    }

    private void follow(EngineEvent event) {
        if (event instanceof EngineEvent.Replied(Utterance reply)
                && reply.kind() == Utterance.Kind.ANSWER
                && Task.idOf(reply.about().session()).equals(Optional.of(id))) {
            answers.add(reply.text());
        } else if (event instanceof EngineEvent.SessionIdle) {
            idled.release();
        }
    }

    private boolean hasWork() {
        return engine.busySessions("", Integer.MAX_VALUE).stream()
                .flatMap(session -> Task.idOf(session.key()).stream())
                .anyMatch(task -> task >= id);
    }

    /** After Ctrl-C or a failed start, an open task would surprise the operator by running when the gateway next does. */
    private void end() {
        if (!ended.getAndSet(true)) {
            engine.tasks().cancel(id);
        }
    }
}

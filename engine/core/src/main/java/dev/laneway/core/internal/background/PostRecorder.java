package dev.laneway.core.internal.background;

import dev.laneway.core.api.Task;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.post.Posts;
import dev.laneway.core.internal.session.Applied;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.message.Utterance;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.Optional;

/** Records what cron jobs and heartbeats say in a chat from outside its conversation, in the commit that says it. */
public final class PostRecorder {
    /** The session of a heartbeat whose chat has never written. */
    public static final String SESSION_OF_UNKNOWN_CHAT =
            SessionKey.ofMainAgent("heartbeat").value();

    private final TaskStore tasks;
    private final Posts posts;

    public PostRecorder(TaskStore tasks, Posts posts) {
        this.tasks = tasks;
        this.posts = posts;
    }

    public void record(Transaction transaction, Applied applied) {
        for (Utterance said : applied.transition().utterances()) {
            Origin origin = said.about().origin();
            if (origin.viaOutbox() && origin.role() == TurnMessage.Role.ENGINE) {
                sourceOf(said.about().session()).ifPresent(source -> posts.add(transaction, said, source));
            }
        }
    }

    /** Empty for a chat's own session, whose agent knows what it said. */
    private Optional<String> sourceOf(String session) {
        return session.equals(SESSION_OF_UNKNOWN_CHAT)
                ? Optional.of("a heartbeat")
                : tasks.ofSession(session)
                        .filter(task -> task.kind() == Task.Kind.CRON)
                        .map(task -> "the cron job \"" + task.name() + "\"");
    }
}

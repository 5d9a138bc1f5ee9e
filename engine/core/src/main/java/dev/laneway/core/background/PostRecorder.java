package dev.laneway.core.background;

import dev.laneway.core.commit.Transaction;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.post.Posts;
import dev.laneway.core.queue.Transition;
import dev.laneway.core.run.LiveRun;
import dev.laneway.core.session.SessionObserver;
import dev.laneway.sdk.runtime.TurnMessage;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Records what cron jobs and heartbeats say in a chat from outside its conversation, in the commit that says it. */
@Singleton
final class PostRecorder implements SessionObserver {
    private final TaskBook book;
    private final Posts posts;

    @Inject
    PostRecorder(TaskBook book, Posts posts) {
        this.book = book;
        this.posts = posts;
    }

    @Override
    public void observe(Transaction transaction, Transition transition, @Nullable LiveRun live) {
        for (Utterance said : transition.utterances()) {
            Origin origin = said.about().origin();
            if (origin.viaOutbox() && origin.role() == TurnMessage.Role.ENGINE) {
                sourceOf(said.about().session()).ifPresent(source -> posts.add(transaction, said, source));
            }
        }
    }

    /** Empty for a chat's own session, whose agent knows what it said. */
    private Optional<String> sourceOf(String session) {
        return session.equals(Heartbeats.SESSION_OF_UNKNOWN_CHAT)
                ? Optional.of("a heartbeat")
                : book.ofSession(session)
                        .filter(task -> task.kind() == Task.Kind.CRON)
                        .map(task -> "the cron job \"" + task.name() + "\"");
    }
}

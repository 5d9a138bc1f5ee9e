package dev.laneway.store.contract;

import dev.laneway.core.message.Content;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Handling;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.StoredFile;
import dev.laneway.core.message.StoredReply;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.message.Via;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.RunRecord;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.runtime.TurnMessage;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** One of everything that a store holds, with text that a careless encoding would damage. */
public final class Samples {
    public static final String AWKWARD = "a:b%3A '\"; DROP TABLE messages; -- \0 😀\r\n";

    public static final SessionRecord SESSION =
            new SessionRecord("s", "c1", 1, new QueueOverride(Mode.COLLECT, Duration.ZERO, 25, "old"), 10);
    static final RunId RUN = new RunId(1, "lead");
    static final Entry RUNNING = new Entry(
            new Message(
                    1,
                    "lead",
                    "s",
                    new Origin(
                            new Route("ch", "acc", AWKWARD, "7"),
                            new Sender("u", AWKWARD),
                            TurnMessage.Role.USER,
                            Set.of("ch:u", AWKWARD),
                            true,
                            true),
                    new Content(
                            AWKWARD,
                            List.of(new StoredFile("f1", AWKWARD, "image/png", 2), new StoredFile("f2", "", "", 0)),
                            "album"),
                    new Handling(Mode.STEER, 500, List.of("cron", "a:b"), "runtime"),
                    11),
            MessageProgress.in(RUN, MessageState.RUNNING, Via.TURN));
    static final Entry FOLDED = new Entry(
            plain(2, "s"),
            MessageProgress.waiting(Via.SUMMARY, Reason.Code.QUEUE_FULL.because("full"))
                    .withOmittedBefore(3));
    static final StoredReply REPLY =
            new StoredReply(3, "s", Utterance.Kind.ANSWER, "lead", List.of(new ReplyPart.Text(AWKWARD)), 12);

    private Samples() {}

    public static Message plain(long number, String session) {
        Origin origin =
                new Origin(Route.of("app", session), Origin.ENGINE, TurnMessage.Role.ENGINE, Set.of(), false, false);
        return new Message(
                number,
                "m" + number,
                session,
                origin,
                Content.of(""),
                new Handling(Mode.FOLLOWUP, 0, List.of("main"), null),
                0);
    }

    static List<Change> everything() {
        return List.of(
                new Change.PutSession(SESSION),
                new Change.PutSession(new SessionRecord("t", "c2", 9, QueueOverride.NONE, 20)),
                new Change.AddMessage(RUNNING),
                new Change.AddMessage(FOLDED),
                new Change.AddReply(REPLY),
                new Change.PutRun(new RunRecord("s", RUN, "c1", true, 2, 1, 7)),
                new Change.MarkSeen(AWKWARD, 1, 5),
                new Change.AddFile("f1"),
                new Change.AddFile("f2"),
                new Change.PutValue("space", "k", AWKWARD),
                new Change.AppendLog("space", 0, AWKWARD));
    }

    static Message from(String owner, long number, String session) {
        Origin origin = new Origin(
                Route.of("ch", session), Sender.of(owner), TurnMessage.Role.USER, Set.of(owner), false, true);
        return new Message(
                number,
                "m" + number,
                session,
                origin,
                Content.of(""),
                plain(number, session).handling(),
                0);
    }
}

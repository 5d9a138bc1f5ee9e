package dev.laneway.core;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.api.InboxAdmin;
import dev.laneway.core.api.Load;
import dev.laneway.core.api.OpenQuestions;
import dev.laneway.core.api.OutboxAdmin;
import dev.laneway.core.api.PairingAdmin;
import dev.laneway.core.api.Records;
import dev.laneway.core.api.Reloads;
import dev.laneway.core.api.SentFiles;
import dev.laneway.core.api.Tasks;
import dev.laneway.core.api.Usage;
import dev.laneway.core.api.Watchdog;
import dev.laneway.core.background.Cron;
import dev.laneway.core.cluster.Activity;
import dev.laneway.core.cluster.NodeView;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.event.Subscription;
import dev.laneway.core.internal.shard.CancelTarget;
import dev.laneway.core.internal.usage.StoredUsage;
import dev.laneway.core.lane.Lanes;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.Requester;
import dev.laneway.core.precedence.QueueSettings;
import dev.laneway.core.queue.Cancellation;
import dev.laneway.core.session.Seen;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.session.Stopped;
import dev.laneway.core.store.HistoryItem;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The engine. Any thread may call its methods, an event listener's too.
 *
 * {@snippet :
 * try (Laneway laneway = Laneway.builder()
 *         .runtime(turn -> RunResult.answer("You said: " + turn.prompt()))
 *         .start()) {
 *     System.out.println(laneway.ask("demo", "hello").join().text());
 * }
 * }
 *
 * <p>A method that changes something returns once the change is stored, and throws {@link StoreException} if it could
 * not be.
 */
public final class Laneway implements AutoCloseable {
    /** How long {@link #close()} lets live runs go on. */
    public static final Duration STOP_GRACE = Duration.ofSeconds(20);

    private final Node node;
    private final Setup setup;
    private final LanewayBuilder options;
    private final Deque<Runnable> cleanUp;
    private final Store store;
    private final Executor callbacks;
    private final Answers answers;
    private final ReentrantLock lifecycle = new ReentrantLock();
    private final Reloader reloader;
    private boolean started;
    private boolean stopped;

    /** @param cleanUp what to close at the very end, from its head on */
    Laneway(Node node, Setup setup, LanewayBuilder options, Deque<Runnable> cleanUp) {
        this.node = node;
        this.setup = setup;
        this.options = options;
        this.cleanUp = cleanUp;
        store = node.store;
        callbacks = work -> node.threads.startVirtual("A callback", work);
        answers = new Answers(node.threads, node.time, store, this::replay);
        node.events.observe(answers);
        reloader = new Reloader(node, setup, options, lifecycle, () -> started && !stopped);
    }

    public static LanewayBuilder builder() {
        return new LanewayBuilder();
    }

    /** Builds the runtimes, lets turns run, and connects the channels. For an engine that was only opened. */
    public void start() {
        start(node.held::startAll);
    }

    /** As {@link #start()}, but only this background task and later ones run. Everything else goes on waiting. */
    public void startTasksFrom(long firstId) {
        start(() -> node.held.startOnly(Optional.empty(), firstId));
    }

    /** As {@link #start()}, but of what is stored only this session and its subagents run. The rest goes on waiting. */
    public void startOnly(String session) {
        start(() -> node.held.startOnly(Optional.of(session), node.numbers.upcoming()));
    }

    private void start(Runnable letTurnsRun) {
        lifecycle.lock();
        try {
            if (started || stopped) {
                throw new IllegalStateException("An engine starts once");
            }
            started = true;
            node.start(options, setup, letTurnsRun);
        } finally {
            lifecycle.unlock();
        }
    }

    /** Admits a message, and returns once it is stored or refused. */
    public Admitted send(Submission submission) {
        return node.submit(submission).join();
    }

    public Admitted send(String session, String text) {
        return send(Submission.to(session, text).build());
    }

    /**
     * As {@link #send}, without waiting. One thread's submissions to a session are admitted in their order, and may
     * share a commit. The result never fails; the message's first events may come before it.
     */
    public CompletableFuture<Admitted> submit(Submission submission) {
        return node.submit(submission).thenApplyAsync(Function.identity(), callbacks);
    }

    /**
     * Admits a message, and returns once it is stored. The result completes with its outcome.
     *
     * @throws RefusedException if it was not stored
     */
    public CompletableFuture<Answer> ask(Submission submission) {
        CompletableFuture<Answer> answer = answers.expect(submission);
        Admitted admitted = send(submission);
        // A repeat that shared its commit with the original finds it at a second try. One that does not is gone.
        if (admitted instanceof Admitted.Duplicate first && first.earlier().isEmpty()) {
            admitted = send(submission);
            if (admitted instanceof Admitted.Duplicate second
                    && second.earlier().isEmpty()) {
                answers.forget(submission, answer);
                answer.complete(new Answer(MessageState.CANCELLED, "it was sent before, and has been deleted", ""));
            }
        }
        if (admitted instanceof Admitted.Refused refused) {
            answers.forget(submission, answer);
            throw new RefusedException(refused);
        }
        if (admitted instanceof Admitted.Duplicate duplicate) {
            duplicate.earlier().filter(entry -> entry.state().isOutcome()).ifPresent(entry -> {
                answers.forget(submission, answer);
                answer.complete(replay(entry));
            });
        }
        return answer;
    }

    public CompletableFuture<Answer> ask(String session, String text) {
        return ask(Submission.to(session, text).build());
    }

    /** The stored answer of a message that has ended. */
    public Answer replay(Entry ended) {
        return new Answer(ended.state(), ended.progress().reason(), node.outcomes.answerTo(ended));
    }

    /** What the run that took this message had written and not yet sent when it was stopped or failed; often nothing. */
    public String unfinished(Entry ended) {
        return node.outcomes.unfinishedOf(ended);
    }

    /** Cancels the open message with this id, and with it a run that it started. */
    public Cancellation.Verdict cancel(String session, String id, Requester requester) {
        return node.shards
                .cancel(session, new CancelTarget(id, 0, null), requester)
                .orElseThrow();
    }

    /**
     * As {@link #cancel(String, String, Requester)}, but only if the message is still in the state that was seen. If it is
     * open in another state, nothing is done, and the result is empty.
     */
    public Optional<Cancellation.Verdict> cancel(String session, String id, Requester requester, MessageState seen) {
        return node.shards.cancel(session, new CancelTarget(id, 0, seen), requester);
    }

    /** As {@link #cancel(String, String, Requester)}, by the number that listings show, in whatever session. */
    public Cancellation.Verdict cancel(long number, Requester requester) {
        return cancel(new CancelTarget(null, number, null), requester).orElseThrow();
    }

    /** As {@link #cancel(String, String, Requester, MessageState)}, by the message's number. */
    public Optional<Cancellation.Verdict> cancel(long number, Requester requester, MessageState seen) {
        return cancel(new CancelTarget(null, number, seen), requester);
    }

    private Optional<Cancellation.Verdict> cancel(CancelTarget target, Requester requester) {
        // A summary is not stored, but the line after which it is numbered is.
        return store.message(Math.abs(target.number()))
                .map(entry -> node.shards.cancel(entry.message().session(), target, requester))
                .orElse(Optional.of(Cancellation.Verdict.UNKNOWN));
    }

    /** As {@code /stop}: cancels the waiting turns, the live run and the subagents that the requester may. */
    public Stopped stop(String session, Requester requester) {
        return node.shards.stop(session, requester);
    }

    /**
     * As {@link #stop(String, Requester)}, but only if the live run is the one that was seen, and no newer message waits
     * that this would cancel. Otherwise it does nothing, and the result is empty.
     */
    public Optional<Stopped> stop(String session, Requester requester, Seen seen) {
        return node.shards.stop(session, requester, seen);
    }

    /** The message with this number, as it is stored now. A summary is not stored. */
    public Optional<Entry> message(long number) {
        return store.message(number);
    }

    /** Empty if nothing was ever sent to it. */
    public Optional<SessionView> session(String key) {
        return node.shards.session(key);
    }

    /** The sessions whose keys begin with the prefix, most recently answered first. */
    public List<SessionView> sessions(String keyPrefix, int limit) {
        return sessions(List.of(keyPrefix), 0, limit);
    }

    /** As {@link #sessions(String, int)}, for prefixes that do not overlap, and without the first so many. */
    public List<SessionView> sessions(List<String> keyPrefixes, int offset, int limit) {
        return node.shards.sessions(keyPrefixes, offset, limit);
    }

    /** The sessions that have something waiting or running, longest busy first. */
    public List<SessionView> busySessions(String keyPrefix, int limit) {
        return node.shards.busySessions(keyPrefix, limit);
    }

    public Load load() {
        return node.shards.load();
    }

    /** The last messages and replies of a session's current conversation, in the order in which they were stored. */
    public List<HistoryItem> history(String session, int limit) {
        return history(session, limit, Long.MAX_VALUE);
    }

    /** As {@link #history(String, int)}, and reads no further back once it has this many characters of text. */
    public List<HistoryItem> history(String session, int limit, long characters) {
        return history(session, Long.MAX_VALUE, limit, characters);
    }

    /** As {@link #history(String, int, long)}, of the items whose numbers are below this one. */
    public List<HistoryItem> history(String session, long before, int limit, long characters) {
        return store.session(session)
                .map(record -> store.history(session, record.since(), before, limit, characters))
                .orElse(List.of());
    }

    /** The settings that a message on this channel would get in this session. */
    public QueueSettings settings(String channel, String session) {
        QueueOverride stored =
                store.session(session).map(SessionRecord::override).orElse(QueueOverride.NONE);
        return node.settings.resolve(session, channel, null, QueueOverride.NONE, stored);
    }

    /** The listener gets the events from now on, in order, on a virtual thread of its own. */
    public Subscription subscribe(Consumer<? super EngineEvent> listener) {
        return node.events.subscribe(listener);
    }

    /** As {@link #subscribe}, but in a cluster without the other nodes' events, so that each event is heard on one node. */
    public Subscription subscribeHere(Consumer<? super EngineEvent> listener) {
        return node.events.subscribeHere(listener);
    }

    /** The nodes of the cluster, and what lives on each. Empty if this engine is in none. */
    public List<NodeView> nodes() {
        return node.nodes.list();
    }

    /** How many shards the nodes share. Empty if this engine is in no cluster. */
    public OptionalInt clusterShards() {
        return node.peers.shards();
    }

    /** This node's part of what {@link #load()}, the lanes and the watchdog show for a whole cluster. */
    public Activity activityHere() {
        return new Activity(node.shards.loadHere(), node.lanes.viewHere(), node.watchdog.findingsHere());
    }

    /** Completes once every listener has had the events of all that is stored by now. Not for a listener to wait on. */
    public CompletableFuture<Void> eventsDelivered() {
        node.shards.awaitEffects();
        return node.exchange.caughtUp().thenCompose(done -> node.events.drained());
    }

    /**
     * Why the engine cannot work, while it cannot: its store fails, another engine has taken over, a thread is stuck,
     * or it is outside its cluster.
     */
    public Optional<String> storeTrouble() {
        return node.trouble();
    }

    /** The plugins and the configuration. */
    public Setup setup() {
        return setup;
    }

    public Reloads reloads() {
        return reloader;
    }

    public Lanes lanes() {
        return node.lanes;
    }

    /** The health of each configured channel, by its id. */
    public Map<String, Health> channels() {
        return node.channels.health();
    }

    /**
     * Passes a request to a channel's webhook, and blocks until it is answered. The engine itself answers 404 if there is no
     * such webhook, 413 if the body is too large, and 503 while the channel is down. A request that comes while the channel
     * is being started or replaced waits for it.
     */
    public WebhookResponse webhook(String channel, WebhookRequest request) throws InterruptedException {
        return node.channels.webhook(channel, request);
    }

    /** The most bytes of a body that a server need read for {@link #webhook}. Empty if there is no such webhook. */
    public OptionalInt webhookBodyLimit(String channel) {
        return node.channels.webhookBodyLimit(channel);
    }

    /** Traces, exports and erasure. */
    public Records records() {
        return node.records;
    }

    public InboxAdmin inbox() {
        return node.inboxes;
    }

    public OutboxAdmin outbox() {
        return node.outbox;
    }

    /** The questions that runs wait on. */
    public OpenQuestions questions() {
        return node.questions;
    }

    public Usage usage() {
        return new StoredUsage(store, node.time);
    }

    /** The files of recent replies. */
    public SentFiles files() {
        return node.files;
    }

    public PairingAdmin pairing() {
        return node.pairing;
    }

    /**
     * For a channel that the program serves itself: names the senders that it lets in now. Whoever it named the last time,
     * before a restart too, and does not name now has their waiting messages, runs and subagents cancelled.
     */
    public void letInOnly(String channel, Set<String> senderIds) {
        node.revocations.letInOnly(channel, senderIds);
    }

    /** As {@link #letInOnly(String, Set)}, for those who may use one agent, and only for their work with it. */
    public void letInOnly(String channel, String agent, Set<String> senderIds) {
        node.revocations.letInOnly(channel, agent, senderIds);
    }

    public Tasks tasks() {
        return node.shards;
    }

    public Cron cron() {
        return node.cron;
    }

    public Watchdog watchdog() {
        return node.watchdog;
    }

    /**
     * Refuses new submissions, lets live runs go on for the grace period, and leaves the rest in the store for the next
     * start. What channels receive until they have stopped is stored too.
     */
    public void close(Duration grace) {
        lifecycle.lock();
        try {
            if (!stopped) {
                stopped = true;
                try {
                    node.windDown(grace);
                } finally {
                    cleanUp.forEach(Runnable::run);
                    answers.abandon();
                }
            }
        } finally {
            lifecycle.unlock();
        }
    }

    /** As {@link #close(Duration)}, with {@link #STOP_GRACE}. */
    @Override
    public void close() {
        close(STOP_GRACE);
    }
}

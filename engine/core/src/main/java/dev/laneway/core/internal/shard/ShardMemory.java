package dev.laneway.core.internal.shard;

import dev.laneway.core.internal.admission.ShardIntake;
import dev.laneway.core.internal.background.AwaitedResults;
import dev.laneway.core.internal.background.CronJobs;
import dev.laneway.core.internal.background.PostRecorder;
import dev.laneway.core.internal.background.TaskRunner;
import dev.laneway.core.internal.background.TaskStore;
import dev.laneway.core.internal.commit.Memory;
import dev.laneway.core.internal.commit.Subject;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.post.Posts;
import dev.laneway.core.internal.run.RunHost;
import dev.laneway.core.internal.session.Applied;
import dev.laneway.core.internal.session.EnginePrompts;
import dev.laneway.core.internal.session.LiveRuns;
import dev.laneway.core.internal.session.OutageWaits;
import dev.laneway.core.internal.session.SessionLoader;
import dev.laneway.core.internal.session.SessionProbe;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.internal.session.SessionViews;
import dev.laneway.core.internal.session.Sessions;
import dev.laneway.core.internal.session.ShardContext;
import dev.laneway.core.store.OpenMessage;
import dev.laneway.core.store.StoreException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All that a shard holds of the store. Nothing in it is ever undone: a failed commit costs the whole of it. */
final class ShardMemory implements Memory, ShardContext {
    final TaskStore taskStore;
    final Sessions sessions;
    final SessionLoader loader;
    final SessionViews views;
    final SessionProbe probe;
    final OutageWaits outageWaits;
    final EnginePrompts prompts;
    final TaskRunner tasks;
    final CronJobs cron;
    final ShardIntake intake;

    private final Shard shard;
    private final boolean isFirstLoad;
    private final AwaitedResults awaited;
    private final PostRecorder postRecorder;

    ShardMemory(Shard shard, ShardServices services, boolean isFirstLoad) {
        this.shard = shard;
        this.isFirstLoad = isFirstLoad;
        SessionServices node = services.sessions();
        Posts posts = new Posts(node.store, node.numbers, node.time);
        awaited = new AwaitedResults(shard.awaitedResults);
        taskStore = new TaskStore(services.tasks(), node, this::owns);
        sessions = new Sessions(node, this, posts, shard.isSuspended);
        loader = new SessionLoader(sessions);
        views = new SessionViews(sessions);
        probe = new SessionProbe(sessions);
        outageWaits = new OutageWaits(sessions);
        prompts = new EnginePrompts(sessions);
        tasks = new TaskRunner(node, taskStore, sessions, prompts, awaited);
        cron = new CronJobs(node, taskStore, tasks);
        postRecorder = new PostRecorder(taskStore, posts);
        intake = new ShardIntake(node, this, sessions, views, tasks, posts, services.strategies(), services.commands());
    }

    @Override
    public int largestGroup() {
        return sessions.largestGroup();
    }

    @Override
    public void prepare(List<Subject> subjects) {
        sessions.prepare(subjects);
    }

    /** What happens to one session can end a task or prompt another session, and that is stored with it. */
    @Override
    public void finishJob(Transaction transaction) {
        for (Applied applied = sessions.nextApplied(); applied != null; applied = sessions.nextApplied()) {
            tasks.follow(transaction, applied);
            postRecorder.record(transaction, applied);
        }
    }

    @Override
    public void committed() {
        loader.callMore();
    }

    @Override
    public void inDoubt(StoreException doubt) {
        intake.failHeld(doubt);
    }

    @Override
    public void discard() {
        sessions.discard();
        intake.discard();
        loader.started().complete(null);
    }

    @Override
    public int index() {
        return shard.index;
    }

    @Override
    public boolean owns(String session) {
        return shard.owns.test(session);
    }

    @Override
    public void scanOpen(Consumer<OpenMessage> visitor) {
        shard.scans.scan(shard.index, visitor);
    }

    @Override
    public LiveRuns liveRuns() {
        return shard.liveRuns;
    }

    @Override
    public RunHost runHost() {
        return shard;
    }

    @Override
    public void post(@Nullable String session, Consumer<Transaction> job) {
        shard.blameIfGivenUp(session, shard.loop.post(Subject.of(session), own(job)));
    }

    BiConsumer<ShardMemory, Transaction> own(Consumer<Transaction> job) {
        return (current, transaction) -> {
            if (current == this) {
                // So that if it throws, a load follows and makes it anew.
                transaction.changingMemory();
                job.accept(transaction);
            }
        };
    }

    @Override
    public int failures(String session) {
        return shard.failures.getOrDefault(session, 0);
    }

    @Override
    public void forgetFailures(String session) {
        shard.failures.remove(session);
    }

    @Override
    public boolean mayRun(String session) {
        return shard.mayRun.test(session);
    }

    @Override
    public boolean runsOnlySome() {
        return shard.runsOnlySome;
    }

    @Override
    public boolean isFirstLoad() {
        return isFirstLoad;
    }

    @Override
    public Optional<Parent> parentOf(String session) {
        return taskStore
                .ofSession(session)
                .flatMap(task -> Optional.ofNullable(task.parent())
                        .flatMap(parent -> shard.liveRuns
                                .in(parent.session())
                                .filter(run -> run.runId().number() == parent.run()))
                        .map(run -> new Parent(run, awaited.has(task.id()))));
    }
}

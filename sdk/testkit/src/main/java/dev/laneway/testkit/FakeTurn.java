package dev.laneway.testkit;

import static java.util.Objects.requireNonNullElse;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Caller;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.Activity;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.ConversationState;
import dev.laneway.sdk.runtime.NotNowException;
import dev.laneway.sdk.runtime.OfferedTool;
import dev.laneway.sdk.runtime.Reply;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SteerableRuntime;
import dev.laneway.sdk.runtime.Subagents;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.runtime.TurnMessage;
import dev.laneway.sdk.tool.Tool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One turn, with the engine's part played in memory. It records all that the runtime does.
 *
 * {@snippet :
 * FakeTurn turn = FakeTurn.of("hello").start(runtime);
 * turn.inbox().offer("and one more thing");
 * RunResult result = turn.awaitResult();
 * List<String> replies = turn.sent();
 * }
 */
public final class FakeTurn implements Turn {
    private static final String NOTE_ID = "resume-";

    private final String id;
    private final Route route;
    private final List<TurnMessage> messages;
    private final boolean resumed;
    private final FakeConversation conversation;
    private final Subagents subagents;
    private final Runnable beforeReading;
    private final Lease lease = new Lease();
    private final RecordedReply reply;
    private final FakeSteeringInbox inbox;
    private final TurnQuestions questions;
    private final Map<String, Tool> tools;
    private final Caller caller;
    private final List<String> secrets;
    private final RecordedReports reports = new RecordedReports(lease);
    private final RunThread run;

    private FakeTurn(Builder builder) {
        id = builder.id;
        route = builder.route;
        messages = List.copyOf(builder.messages);
        resumed = builder.resumed;
        secrets = List.copyOf(builder.secrets);
        conversation = builder.conversation;
        subagents = builder.subagents;
        beforeReading = builder.beforeReading;
        reply = new RecordedReply(lease, conversation);
        inbox = new FakeSteeringInbox(lease, reply);
        questions = new TurnQuestions(lease, reply);
        tools = new TreeMap<>(builder.tools);
        TurnMessage first = messages.getFirst();
        caller = requireNonNullElse(
                builder.caller, new Caller(first.sender(), route, conversation.id(), false, false, first.attributes()));
        run = new RunThread(lease, reply, conversation);
    }

    /** The first turn of a new conversation, with one message for each text. */
    public static FakeTurn of(String... texts) {
        return builder(texts).build();
    }

    /** Begins with one message for each text. */
    public static Builder builder(String... texts) {
        Builder builder = new Builder();
        Stream.of(texts).map(FakeTurn::message).forEach(builder::message);
        return builder;
    }

    /** A person's message, with an id of its own. */
    public static TurnMessage message(String text) {
        return TurnMessage.builder(UUID.randomUUID().toString(), Sender.of("user"), text)
                .build();
    }

    /** Runs this turn on its own thread, as the engine does. A steerable runtime gets {@link #inbox()}. */
    public FakeTurn start(AgentRuntime runtime) {
        run.start(() -> runtime instanceof SteerableRuntime steerable ? steerable.run(this, inbox) : runtime.run(this));
        return this;
    }

    /** Waits up to 30 s for the run's result, and throws what the run threw. */
    public RunResult awaitResult() throws Exception {
        awaitEnd();
        return run.result();
    }

    /** Waits up to 30 s for the run to be answered, and gives its messages with blank lines between them. */
    public String awaitAnswer() throws Exception {
        if (awaitResult() instanceof RunResult.Failed(String reason)) {
            throw new AssertionError("The run failed: " + reason);
        }
        return String.join("\n\n", sent());
    }

    /** Waits up to 30 s for the run to say that its provider is down. {@link #resumption} makes the next try. */
    public NotNowException awaitNotNow() throws Exception {
        try {
            throw new AssertionError("The run was not put off, and ended with " + awaitResult());
        } catch (NotNowException notNow) {
            return notNow;
        }
    }

    /** Waits up to 30 s for the run to return or throw. */
    public void awaitEnd() throws InterruptedException {
        awaitUntil("the run's end", FakeTurn::hasEnded);
    }

    /** Waits up to 30 s for a condition on this turn or its inbox. It is tested whenever they change. */
    public void awaitUntil(String what, Predicate<FakeTurn> condition) throws InterruptedException {
        if (!await(condition, Monitor.PATIENCE)) {
            throw new AssertionError("Waited in vain for " + what + " in " + this);
        }
    }

    /** Interrupts the run and starts its abort actions. It may come before {@link #start}. */
    public void abort() {
        run.abort();
    }

    /** Acts as if the process died now: uncommitted state is lost, and the run is aborted and can change nothing. */
    public void crash() {
        lease.end(conversation::crash);
        abort();
    }

    /** Begins the turn that resumes this one: the same id, its messages, its confirmed steers and one note. */
    public Builder resumption() {
        Builder builder = builder().id(id).route(route).conversation(conversation);
        messages.stream().filter(message -> !message.id().startsWith(NOTE_ID)).forEach(builder::message);
        inbox.confirmed().forEach(builder::message);
        tools.forEach(builder::tool);
        String note = "The gateway restarted during this turn. Carry on from where it was cut.";
        return builder.subagents(subagents)
                .caller(caller)
                .resumed(true)
                .message(TurnMessage.builder(NOTE_ID + UUID.randomUUID(), Sender.of("laneway"), note)
                        .role(TurnMessage.Role.ENGINE)
                        .build());
    }

    /** Answers the run's questions, one each, now or when they come. A question waits until it has its decision. */
    public FakeTurn decide(Decision... decisions) {
        questions.decide(List.of(decisions));
        return this;
    }

    /** Every question that the run or its tools have asked, in order. */
    public List<Question> questions() {
        return questions.asked();
    }

    /** Waits up to 30 s for a question that has no decision yet, and gives the oldest such. */
    public Question awaitQuestion() throws InterruptedException {
        awaitUntil("a question", turn -> openQuestion().isPresent());
        return openQuestion().orElseThrow();
    }

    public FakeSteeringInbox inbox() {
        return inbox;
    }

    public FakeConversation conversation() {
        return conversation;
    }

    /** The text that is written and not sent. A blank line stands where a steer was confirmed. */
    public String draft() {
        return reply.draft();
    }

    /** The messages delivered so far. Once a started run is answered, its final message is among them. */
    public List<String> sent() {
        return reply.sent();
    }

    /** The files sent so far, as they were when they were sent. */
    public List<Attachment> files() {
        return reply.files();
    }

    /** Every model and tool call, in the order in which they began. */
    public List<Call> activities() {
        return reports.calls();
    }

    /** The calls that are under way, or were when the run ended. */
    public List<Call> openActivities() {
        return activities().stream().filter(Call::open).toList();
    }

    /** What was passed to {@link #progress}. */
    public List<String> statuses() {
        return reports.statuses();
    }

    /** The sums of what was passed to {@link #reportTokens}. */
    public Tokens tokens() {
        return reports.tokens();
    }

    /** The calls that came after the run had ended, and so changed nothing. */
    public List<String> lateWrites() {
        return lease.lateWrites();
    }

    public boolean hasEnded() {
        return run.hasEnded();
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public String conversationId() {
        return conversation.id();
    }

    @Override
    public Route route() {
        return route;
    }

    @Override
    public List<TurnMessage> messages() {
        beforeReading.run();
        return messages;
    }

    @Override
    public boolean isResumed() {
        return resumed;
    }

    @Override
    public Reply reply() {
        return reply;
    }

    @Override
    public Activity modelCall(String model) {
        return reports.open(Call.Kind.MODEL, model);
    }

    @Override
    public Activity toolCall(String tool) {
        return reports.open(Call.Kind.TOOL, tool);
    }

    @Override
    public void progress(String status) {
        reports.progress(status);
    }

    @Override
    public void reportTokens(long input, long output) {
        reports.addTokens(input, output);
    }

    @Override
    public ConversationState state() {
        return new LeasedState(lease, conversation);
    }

    @Override
    public Subagents subagents() {
        return subagents;
    }

    @Override
    public List<OfferedTool> tools() {
        return tools.entrySet().stream()
                .<OfferedTool>map(tool -> new FakeOfferedTool(tool.getKey(), tool.getValue(), caller, this))
                .toList();
    }

    @Override
    public Decision ask(Question question) throws InterruptedException {
        return questions.ask(question);
    }

    @Override
    public String mask(String text) {
        return secrets.stream().reduce(text, (masked, secret) -> masked.replace(secret, "***"));
    }

    @Override
    public boolean isAborted() {
        return lease.isAborted();
    }

    @Override
    public void onAbort(Runnable action) {
        run.onAbort(action);
    }

    @Override
    public String toString() {
        return "turn[sent=" + sent() + ", draft=" + draft() + ", activities=" + activities() + "]";
    }

    Optional<Question> openQuestion() {
        return questions.oldestOpen();
    }

    boolean await(Predicate<FakeTurn> condition, Duration limit) throws InterruptedException {
        return lease.monitor.await(() -> condition.test(this), limit);
    }

    /** What a run has reported of its model calls. */
    public record Tokens(long input, long output) {}

    /** A model or tool call, as it stood when it was asked for. */
    public record Call(Kind kind, String name, boolean open) {
        /** What the run waited for. */
        public enum Kind {
            MODEL,
            TOOL
        }
    }

    /** Builds a {@link FakeTurn}. */
    public static final class Builder {
        private final List<TurnMessage> messages = new ArrayList<>();
        private final List<String> secrets = new ArrayList<>();
        private final Map<String, Tool> tools = new HashMap<>();
        private @Nullable Caller caller;
        private String id = UUID.randomUUID().toString();
        private Route route = Route.of("test", "chat");
        private boolean resumed;
        private FakeConversation conversation = new FakeConversation();
        private Subagents subagents = new FakeSubagents();
        private Runnable beforeReading = () -> {};

        private Builder() {}

        public Builder id(String id) {
            this.id = id;
            return this;
        }

        public Builder route(Route route) {
            this.route = route;
            return this;
        }

        /** Adds a message. */
        public Builder message(TurnMessage message) {
            messages.add(message);
            return this;
        }

        public Builder resumed(boolean resumed) {
            this.resumed = resumed;
            return this;
        }

        /** Continues a conversation instead of beginning one. */
        public Builder conversation(FakeConversation conversation) {
            this.conversation = conversation;
            return this;
        }

        /** Usually a scripted {@link FakeSubagents}. */
        public Builder subagents(Subagents subagents) {
            this.subagents = subagents;
            return this;
        }

        /** Offers a plugin's tool to the run. */
        public Builder tool(String name, Tool tool) {
            tools.put(name, tool);
            return this;
        }

        /** Whom the tools are called for. By default it is the first message's sender, who is no admin. */
        public Builder caller(Caller caller) {
            this.caller = caller;
            return this;
        }

        /** Lets a contract suite hold a run whose agent never waits for anything. */
        Builder beforeReading(Runnable beforeReading) {
            this.beforeReading = beforeReading;
            return this;
        }

        /** A value that {@link FakeTurn#mask} takes out. */
        public Builder secret(String value) {
            secrets.add(value);
            return this;
        }

        public FakeTurn build() {
            if (messages.isEmpty()) {
                throw new IllegalStateException("A turn needs at least one message");
            }
            return new FakeTurn(this);
        }
    }
}

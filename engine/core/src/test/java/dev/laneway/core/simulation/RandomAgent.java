package dev.laneway.core.simulation;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.question.Decision;
import dev.laneway.sdk.question.Question;
import dev.laneway.sdk.runtime.AgentRuntime;
import dev.laneway.sdk.runtime.NotNowException;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.runtime.SteerableRuntime;
import dev.laneway.sdk.runtime.SteeringBatch;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A runtime that works, steers, delegates, asks, fails and hangs by chance, and notes each promise that it sees broken. */
final class RandomAgent {
    /** The store takes no commit that holds this. */
    static final String POISON = "poison";

    private static final Pattern NAME = Pattern.compile("\\bm\\d+@(\\w+)");

    final List<String> broken = new CopyOnWriteArrayList<>();

    /** Each answer's text, with the chat that it was written for and the messages that its run had. */
    final Map<String, Written> answers = new ConcurrentHashMap<>();

    /** From now on, runs answer at once. */
    volatile boolean calm;

    /** Whether runs say "not now". */
    volatile boolean down;

    final AtomicInteger poisoned = new AtomicInteger();

    /** Each approval that has been sent, as its sender's id, a blank and the question's text. */
    final Set<String> approvals = ConcurrentHashMap.newKeySet();

    /** The numbers of the runs that have given up their lane for a question, their own or a subagent's. */
    final Set<Long> steppedAside = ConcurrentHashMap.newKeySet();

    private final long seed;
    private final VirtualTime time;
    private final Trace trace;
    private final Set<String> consumed = ConcurrentHashMap.newKeySet();
    private final Set<String> turns = ConcurrentHashMap.newKeySet();
    /** The turns that have begun in this process, and were not deferred. */
    private final Set<String> begun = ConcurrentHashMap.newKeySet();

    private final Set<Work> working = ConcurrentHashMap.newKeySet();
    private final AtomicInteger written = new AtomicInteger();
    private volatile AtomicBoolean processEnded = new AtomicBoolean();

    RandomAgent(long seed, VirtualTime time, Trace trace) {
        this.seed = seed;
        this.time = time;
        this.trace = trace;
    }

    /** The runtime of the next process. */
    SteerableRuntime runtime() {
        AtomicBoolean ended = new AtomicBoolean();
        processEnded = ended;
        return (turn, inbox) -> new Work(turn, inbox, ended).run();
    }

    /** A real process would take its threads with it, so what they still do proves nothing. */
    void endProcess() {
        disown().forEach(work -> work.released.countDown());
    }

    /** Lets the process go on beside the next. The result requires that its runs have been stopped. */
    Runnable disownProcess() {
        List<Work> stale = disown();
        return () -> stale.forEach(work -> {
            require(work.returned || work.turn.isAborted(), "a stale owner stops its runs", work.turn.messages());
            work.released.countDown();
        });
    }

    static String nameIn(String text) {
        return NAME.matcher(text).results().findFirst().orElseThrow().group();
    }

    private List<Work> disown() {
        processEnded.set(true);
        List<Work> left = List.copyOf(working);
        working.clear();
        begun.clear();
        return left;
    }

    private void require(boolean holds, String rule, Object about) {
        if (!holds) {
            broken.add(rule + ": " + about);
        }
    }

    record Written(String chat, Set<String> asked) {}

    private final class Work {
        private final Turn turn;
        private final SteeringInbox inbox;
        private final AtomicBoolean ended;
        private final Dice dice;
        private final Set<String> asked = ConcurrentHashMap.newKeySet();
        private final CountDownLatch released = new CountDownLatch(1);
        private volatile long abortedAt = Long.MAX_VALUE;
        private volatile boolean returned;
        private volatile boolean delegating;

        Work(Turn turn, SteeringInbox inbox, AtomicBoolean ended) {
            this.turn = turn;
            this.inbox = inbox;
            this.ended = ended;
            dice = new Dice(Objects.hash(seed, turn.prompt(), time.now()));
        }

        RunResult run() throws InterruptedException {
            turn.onAbort(() -> abortedAt = time.now());
            try {
                begin();
                askProvider();
                for (int steps = dice.below(5); steps > 0 && !calm; steps--) {
                    step();
                    askProvider();
                }
                return !calm && dice.oneIn(15) ? RunResult.failed("it broke") : RunResult.answer(write());
            } finally {
                returned = true;
                working.remove(this);
            }
        }

        private void askProvider() {
            if (down) {
                note("says not now");
                if (!ended.get()) {
                    begun.remove(turn.id());
                }
                throw new NotNowException("the provider is down");
            }
        }

        private void begin() {
            note((turn.isResumed() ? "resumes " : "starts ")
                    + turn.messages().stream().map(TurnMessage::text).toList());
            if (!ended.get()) {
                long graceBegan = time.now() - AgentRuntime.ABORT_GRACE.toMillis();
                require(
                        working.stream()
                                .noneMatch(other -> other.turn.conversationId().equals(turn.conversationId())
                                        && other.abortedAt > graceBegan),
                        "at most one run holds a session",
                        turn.messages());
                require(turns.add(turn.id()) || turn.isResumed(), "a turn runs again only as resumed", turn.messages());
                require(begun.add(turn.id()), "a reload starts no turn again", turn.messages());
                working.add(this);
            }
            consume(read(turn.messages()), turn.isResumed());
        }

        private void step() throws InterruptedException {
            switch (dice.below(16)) {
                case 0, 1, 2, 3 -> {
                    sleep(100 + dice.below(8000));
                    Optional<SteeringBatch> batch = inbox.poll();
                    if (batch.isPresent()) {
                        settle(batch.get());
                    }
                }
                case 4 -> {
                    turn.reply().append(write());
                    turn.reply().send();
                }
                case 5 -> time.startVirtual("listener", this::listen);
                case 6, 7, 8 -> delegate();
                case 9 -> hang();
                case 10 -> remember();
                case 11, 12 -> ask();
                default -> sleep(100 + dice.below(5000));
            }
            turn.progress("a step");
        }

        private void remember() throws InterruptedException {
            boolean isPoison = dice.oneIn(3);
            if (isPoison) {
                note("writes what the store rejects");
                poisoned.incrementAndGet();
            }
            turn.state().append(isPoison ? POISON : "a note");
            if (dice.oneIn(2)) {
                turn.state().commit();
            }
        }

        private void ask() throws InterruptedException {
            String text = "question " + written.incrementAndGet();
            boolean forAdmin = dice.oneIn(4);
            Question question = Question.approval(text, "");
            note("asks " + text + (forAdmin ? " of an admin" : ""));
            steppedAside.add(number());
            working.stream().filter(other -> other.delegating).forEach(other -> steppedAside.add(other.number()));
            Decision decision = turn.ask(forAdmin ? question.forAdmin() : question);
            note("hears " + decision);
            if (decision instanceof Decision.Approved(Sender by)) {
                String chat = turn.route().chat();
                boolean isOwn = chat.equals(by.id()) || !List.of("ana", "bob").contains(chat);
                require(approvals.contains(by.id() + " " + text), "only a person's yes approves", text);
                require(by.id().equals("admin") || (isOwn && !forAdmin), "only those asked may approve", text);
            }
        }

        private void listen() {
            try {
                for (Optional<SteeringBatch> next = inbox.await(); next.isPresent(); next = inbox.await()) {
                    // Not counted as consumed: the run may end before this thread's confirmation is stored.
                    note("hears " + read(next.get().messages()));
                    next.get().confirm();
                }
            } catch (InterruptedException stopped) {
                Thread.currentThread().interrupt();
            }
        }

        private void settle(SteeringBatch batch) throws InterruptedException {
            List<String> names = read(batch.messages());
            int choice = dice.below(6);
            note((choice == 0 ? "declines " : choice == 1 ? "sits on " : "confirms ") + names);
            if (choice == 0) {
                batch.decline("not now");
            } else if (choice > 1) {
                batch.confirm();
                if (!turn.isAborted()) {
                    consume(names, false);
                }
            }
        }

        private void delegate() throws InterruptedException {
            // A turn that only answers a subagent's result starts no other, so that the work comes to an end.
            if (!turn.prompt().contains("Subagent")) {
                String task = "task " + dice.below(1000);
                delegating = true;
                Object result = switch (dice.below(3)) {
                    case 0 -> turn.subagents().spawn(task);
                    case 1 -> turn.subagents().ask(task);
                    default -> turn.subagents().nested(task);
                };
                delegating = false;
                note("delegated " + task + ": " + result);
            }
        }

        private void hang() throws InterruptedException {
            if (dice.oneIn(2)) {
                turn.toolCall("stuck");
            }
            if (dice.oneIn(2)) {
                note("hangs");
                released.await();
            } else {
                note("hangs, and ignores aborts");
                time.after(120_000, released::countDown);
                Uninterruptibles.awaitUninterruptibly(released);
            }
        }

        private void sleep(long millis) throws InterruptedException {
            CountDownLatch due = new CountDownLatch(1);
            time.after(millis, due::countDown);
            due.await();
        }

        /** A message's name says which chat it was sent in. */
        private List<String> read(List<TurnMessage> messages) {
            String prompt = TurnMessage.prompt(messages);
            // A question that was posted in the chat quotes the commands that answer it.
            require(!prompt.replace("`/", "").contains("/"), "commands never reach the agent", prompt);
            List<MatchResult> names = NAME.matcher(prompt).results().toList();
            for (MatchResult name : names) {
                require(name.group(1).equals(turn.route().chat()), "text never crosses routes", name.group());
                asked.add(name.group());
            }
            return names.stream().map(MatchResult::group).toList();
        }

        private void consume(List<String> names, boolean mayRepeat) {
            if (!ended.get()) {
                names.forEach(
                        name -> require(consumed.add(name) || mayRepeat, "no text reaches the agent twice", name));
            }
        }

        private String write() {
            String text = "answer " + written.incrementAndGet();
            answers.put(text, new Written(turn.route().chat(), asked));
            return text;
        }

        private long number() {
            return Long.parseLong(turn.id().substring(turn.conversationId().length() + 1));
        }

        private void note(String what) {
            long run = number();
            trace.add(time.now(), () -> "run " + run + " " + what);
        }
    }
}

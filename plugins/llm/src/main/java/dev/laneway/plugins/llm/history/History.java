package dev.laneway.plugins.llm.history;

import dev.laneway.plugins.llm.history.Entry.Answer;
import dev.laneway.plugins.llm.history.Entry.Input;
import dev.laneway.plugins.llm.history.Entry.Step;
import dev.laneway.plugins.llm.history.Entry.Unfinished;
import dev.laneway.plugins.llm.history.LogRecord.Outcome;
import dev.laneway.plugins.llm.history.LogRecord.Snapshot;
import dev.laneway.plugins.llm.history.LogRecord.Withdrawal;
import dev.laneway.plugins.llm.json.Json;
import dev.laneway.plugins.llm.model.Completion;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.ConversationState;
import dev.laneway.sdk.runtime.Turn;
import dev.laneway.sdk.runtime.TurnMessage;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The end of a conversation's log, as one run reads and extends it. It commits nothing itself. */
public final class History {
    private static final Pattern ACCEPTABLE_CALL_ID = Pattern.compile("[A-Za-z0-9_-]{1,40}");
    private static final int LEAST_RESULT_TOKENS = 100;

    private final Turn turn;
    private final RecentHistories recent;
    private final ConversationState state;
    private final Images images;
    private final IntSupplier budget;
    private final List<Entry> entries = new ArrayList<>();
    private String summary = "";
    private int limit;

    private History(Turn turn, RecentHistories recent, IntSupplier budget) {
        this.turn = turn;
        this.recent = recent;
        this.budget = budget;
        state = turn.state();
        images = new Images(state);
    }

    /**
     * Reads what a request can use.
     *
     * @param contextTokens the largest of any model that may be asked
     * @param budget the tokens that a request to the model now in use has for the conversation
     */
    public static History open(Turn turn, RecentHistories recent, int contextTokens, IntSupplier budget) {
        History history = new History(turn, recent, budget);
        history.become(LogReader.read(turn, recent.take(turn.conversationId()), contextTokens));
        return history;
    }

    /** Reads those of the messages that are not stored yet. */
    public List<Incoming> unseen(List<TurnMessage> messages) throws InterruptedException {
        // Not this turn's alone: a note on a post comes again after a turn that failed.
        Set<String> seen = entries.stream()
                .filter(entry -> entry instanceof Input input
                        && (input.turn().equals(turn.id()) || !input.text().equals(Entry.WITHDRAWN)))
                .flatMap(Entry::inputIds)
                .collect(Collectors.toSet());
        List<Incoming> unseen = new ArrayList<>();
        for (TurnMessage message : messages) {
            if (!seen.contains(message.id())) {
                unseen.add(Incoming.of(message, turn.id(), (room() - Incoming.tokens(unseen)) / 2));
            }
        }
        return unseen;
    }

    /** The tokens left for this turn's messages, which are never summarised while it runs. */
    public int room() {
        return Math.max(
                0, budget.getAsInt() - ownInput().mapToInt(Entry::tokens).sum());
    }

    public boolean hasRoomFor(List<Incoming> messages) {
        return Incoming.tokens(messages) <= room();
    }

    /** Adds the turn's first messages, after closing whatever the last run left open. */
    public void begin(List<Incoming> messages) {
        boolean continues = ownInput().findAny().isPresent();
        Entry last = entries.isEmpty() ? null : entries.getLast();
        // Otherwise the model would read a stopped request as part of the new one, and carry it out.
        if (!continues && (last instanceof Input || last instanceof Step)) {
            append(new Unfinished(""));
        }
        add(messages);
        if (continues && last instanceof Answer answer && !answer.sent()) {
            addNote("[Your last answer was not delivered. Give it again.]");
        } else if (messages.isEmpty() && (last instanceof Answer || last instanceof Unfinished)) {
            addNote(RequestMessages.CARRY_ON);
        }
        keepForNextTurn();
    }

    public void add(List<Incoming> messages) {
        messages.forEach(message -> append(message.entry(images)));
    }

    /** Tells the model something, in the place of a message. */
    public void addNote(String text) {
        append(new Input(UUID.randomUUID().toString(), turn.id(), text, List.of()));
    }

    /**
     * Adds a plain answer.
     *
     * @param sent whether the next commit also delivers it
     */
    public void addAnswer(Completion answer, boolean sent) {
        append(new Answer(answer.text(), sent, answer.reasoning().orElse(null)));
    }

    /** Keeps what the reader has seen of an aborted answer. */
    public void addUnfinished(String text) {
        if (!text.isBlank()) {
            append(new Unfinished(text));
        }
    }

    /** Adds tool calls as not yet made, and returns them. Each has a result at every moment, however the run ends. */
    public List<ToolUse> addStep(Completion completion) {
        Set<String> takenIds = entries.stream().flatMap(Entry::inputIds).collect(Collectors.toCollection(HashSet::new));
        List<ToolUse> uses = new ArrayList<>();
        for (ToolExecutionRequest call : completion.toolCalls()) {
            ToolUse use = ToolUse.requested(call, completion.isCut());
            // Some servers give no id, or the same one each time, and others refuse a history that has such ids.
            boolean isUsable = ACCEPTABLE_CALL_ID.matcher(use.id()).matches() && takenIds.add(use.id());
            uses.add(
                    isUsable
                            ? use
                            : use.withId("call_" + UUID.randomUUID().toString().replace("-", "")));
        }
        append(new Step(completion.text(), uses, completion.reasoning().orElse(null)));
        return uses;
    }

    /** The calls of the newest step, if nothing has followed it. */
    public List<ToolUse> openStep() {
        return !entries.isEmpty() && entries.getLast() instanceof Step step ? step.tools() : List.of();
    }

    /** Sets the result of a call of the newest step. The step's results share half of the room; the rest is cut. */
    public void settle(ToolUse use, String result, boolean failed, List<Attachment> pictures)
            throws InterruptedException {
        int calls = ((Step) entries.getLast()).tools().size();
        int tokens = Math.max(LEAST_RESULT_TOKENS, room() / 2 / calls);
        String text =
                result.isBlank() ? (failed ? "[No reason given.]" : pictures.isEmpty() ? "[No output.]" : "") : result;
        Attachments read = new Attachments(tokens);
        read.addText(Tokens.clip(text, tokens));
        // The call has been made, so that must be on record even if the run is stopped while its images are read.
        if (!pictures.isEmpty()) {
            settle(new Outcome(use.id(), read.text(), failed, List.of()));
            read.addAll(pictures);
        }
        settle(new Outcome(use.id(), read.text(), failed, read.storeIn(images)));
    }

    /** The tool that shows an image of an earlier turn again, if the conversation has one. */
    public Optional<ToolSpecification> imageTool() {
        return EarlierImages.toolFor(entries, images);
    }

    /** Makes a call of the {@link #imageTool}, and returns whether it was one. */
    public boolean showImage(ToolUse use) {
        Optional<Outcome> outcome = EarlierImages.show(use, entries, images);
        outcome.ifPresent(this::settle);
        return outcome.isPresent();
    }

    /** Takes back all that the model has never accepted, so that it cannot fail the next turn too. */
    public void withdrawUnanswered() {
        List<Entry> unanswered = whole().unanswered();
        unanswered.stream().flatMap(entry -> entry.allImages().stream()).forEach(image -> images.remove(image.key()));
        Set<String> ids = unanswered.stream().flatMap(Entry::inputIds).collect(Collectors.toSet());
        if (!ids.isEmpty()) {
            state.append(Json.write(new Withdrawal(List.copyOf(ids))));
            entries.replaceAll(entry -> entry.without(ids));
        }
    }

    Excerpt whole() {
        return new Excerpt(turn.id(), summary, List.copyOf(entries));
    }

    /** See {@link Snapshot#limit}. */
    int limit() {
        return limit;
    }

    void replaceWith(Excerpt excerpt, int newLimit) {
        Snapshot snapshot = new Snapshot(excerpt.summary(), excerpt.entries(), newLimit);
        state.append(Json.write(snapshot));
        become(snapshot);
    }

    Turn turn() {
        return turn;
    }

    Images images() {
        return images;
    }

    int budget() {
        return budget.getAsInt();
    }

    /** Not what has outgrown a request, since only reading the log bounds a history that cannot be summarised. */
    private void keepForNextTurn() {
        Excerpt whole = whole();
        int tokens = whole.tokens();
        if (!entries.isEmpty() && entries.getLast() instanceof Input && tokens <= budget()) {
            recent.keep(turn.conversationId(), new Snapshot(summary, whole.entries(), limit), tokens);
        }
    }

    private void become(Snapshot snapshot) {
        summary = snapshot.summary();
        limit = snapshot.limit();
        entries.clear();
        entries.addAll(snapshot.entries());
    }

    private void settle(Outcome outcome) {
        state.append(Json.write(outcome));
        entries.add(((Step) entries.removeLast())
                .withTools(use -> use.id().equals(outcome.id()) ? use.with(outcome) : use));
    }

    private Stream<Entry> ownInput() {
        return entries.stream()
                .filter(entry -> entry instanceof Input input && input.turn().equals(turn.id()));
    }

    private void append(Entry entry) {
        state.append(Json.write(entry));
        entries.add(entry);
    }
}

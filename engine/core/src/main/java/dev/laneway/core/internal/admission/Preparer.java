package dev.laneway.core.internal.admission;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.core.admission.Submission;
import dev.laneway.core.internal.command.Command;
import dev.laneway.core.internal.command.CommandParser;
import dev.laneway.core.internal.extension.Filters;
import dev.laneway.core.internal.extension.PluginCommands;
import dev.laneway.core.internal.question.Questions;
import dev.laneway.core.internal.run.Runtimes;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Details;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Limits;
import dev.laneway.core.message.MessageText;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.StoredFile;
import dev.laneway.core.store.Store;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Caller;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.filter.FilterResult;
import dev.laneway.sdk.filter.FilteredMessage;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Does all that can be done for a submission off the commit loop. That may block: on files, filters and plugins' commands. */
@Singleton
public final class Preparer {
    static final Reason TOO_LONG = Reason.Code.INVALID.because("its text is over the limit of 1 MiB");
    private static final Instant LATEST = Instant.parse("9999-12-31T00:00:00Z");

    private final Store store;
    private final Filters filters;
    private final PluginCommands commands;
    private final Questions questions;
    private final Runtimes runtimes;

    @Inject
    Preparer(Store store, Filters filters, PluginCommands commands, Questions questions, Runtimes runtimes) {
        this.runtimes = runtimes;
        this.questions = questions;
        this.store = store;
        this.filters = filters;
        this.commands = commands;
    }

    public boolean hasFilters() {
        return filters.filtersMessages();
    }

    /** Whether preparing it carries it out, which may take a while, and must not be done for a duplicate. */
    public boolean mayWait(Command command) {
        return command instanceof Command.OfPlugin || (command instanceof Command.Answer && questions.areSpread());
    }

    /** Never blocks. A forward is somebody else's words, and an album is whole only with its other parts, so neither acts. */
    public Command commandOf(Submission from) {
        Optional<InboundMessage> inbound = from.inbound();
        if (inbound.flatMap(InboundMessage::forwardedFrom).isPresent()) {
            return Command.Prompt.plain(from.text());
        }
        Command command = CommandParser.parse(from.text(), !from.attachments().isEmpty(), commands::has);
        return command instanceof Command.Prompt
                        || inbound.flatMap(InboundMessage::album).isEmpty()
                ? command
                : Command.Prompt.plain(from.text());
    }

    /**
     * Files go straight to the store, and only their ids go on to the commit. The session's agent is named here, since a
     * shard's node that does not know it yet would give the message to the main agent.
     *
     * @param isLaterPart whether it continues an album, whose first part had the mode and the quote
     */
    public Prepared prepare(Submission from, Command command, boolean isLaterPart)
            throws IOException, InterruptedException {
        return read(from, command, isLaterPart)
                .withRuntime(runtimes.toStore(from.session(), from.placement().runtime()));
    }

    private Prepared read(Submission from, Command command, boolean isLaterPart)
            throws IOException, InterruptedException {
        try {
            check(from.text(), from.attachments());
            Details details = details(from);
            if (!(command instanceof Command.Prompt prompt)) {
                return command(from, command, details);
            }
            return isLaterPart
                    ? prompt(from, Command.Prompt.plain(from.text()), Optional.empty(), details)
                    : prompt(from, prompt, quote(from), details);
        } catch (Refusal refusal) {
            return Prepared.refused(from, refusal.reason());
        }
    }

    /** The sender's own words in an edited message, as the filters leave them. */
    public String wordsOfEdit(Submission edit, boolean isLaterPart) throws Refusal, InterruptedException {
        check(edit.text(), List.of());
        String words = !isLaterPart && commandOf(edit) instanceof Command.Prompt prompt ? prompt.text() : edit.text();
        return filtered(edit, Draft.of(edit, words, isLaterPart ? Optional.empty() : quote(edit)))
                .words();
    }

    private Prepared command(Submission from, Command command, Details details) throws InterruptedException {
        Command ready = command instanceof Command.OfPlugin(String name, String arguments)
                ? new Command.Done(commands.run(name, caller(from), arguments))
                : command;
        // No filter has seen a command's arguments, so with filters in force they stay out of the history.
        String text = hasFilters() ? CommandParser.nameIn(from.text()) : from.text();
        Details.Part whole = new Details.Part(from.id(), 0, text.length(), 0);
        Content content = new Content(
                MessageText.of(text), List.of(), text.equals(from.text()) ? details : details.with(List.of(whole)));
        Prepared prepared = Prepared.of(from, ready, content, null);
        return command instanceof Command.Answer answer
                ? questions
                        .answerElsewhere(prepared.asRespondent(), answer.question(), answer.response())
                        .map(reply -> Prepared.of(from, new Command.Done(reply), content, null))
                        .orElse(prepared)
                : prepared;
    }

    private Prepared prompt(
            Submission from, Command.Prompt prompt, Optional<InboundMessage.Quote> quote, Details details)
            throws Refusal, IOException, InterruptedException {
        Draft draft = filtered(from, Draft.of(from, prompt.text(), quote));
        requireContent(draft, details.album() != null);
        try (Uploads uploads = new Uploads(store)) {
            if (!uploads.write(draft)) {
                throw new Refusal(Reason.Code.INVALID.because("its attachments are over the limit of 20 MiB"));
            }
            List<StoredFile> files = uploads.keep();
            String text = draft.leftOut().notedAfter(draft.text());
            Details.Part part = new Details.Part(
                    from.id(),
                    draft.head().length(),
                    draft.head().length() + draft.words().length(),
                    files.size());
            boolean isAsWritten = details.album() == null && text.equals(prompt.text());
            return Prepared.of(
                    from,
                    prompt,
                    new Content(MessageText.of(text), files, isAsWritten ? details : details.with(List.of(part))),
                    draft.leftOut().kinds().orElse(null));
        }
    }

    private Draft filtered(Submission from, Draft draft) throws Refusal, InterruptedException {
        if (!hasFilters()) {
            return draft;
        }
        Draft passed = switch (filters.onMessage(draft.toFilter(caller(from)))) {
            case FilterResult.Passed(FilteredMessage message) -> draft.after(message);
            case FilterResult.Refused(String reason) -> throw new Refusal(Reason.Code.FILTERED.because(reason));
        };
        check(passed.words(), passed.files());
        check(passed.head(), List.of());
        return passed;
    }

    private static void requireContent(Draft draft, boolean isPart) throws Refusal {
        Optional<String> unreadable = draft.leftOut().kinds();
        // A quote alone is worth passing on, unless it only accompanies something that could not be read.
        boolean quoteAlone = !draft.head().isEmpty() && unreadable.isEmpty();
        // An album's caption is on one part, and the agent must learn what the others held.
        boolean missingPart = isPart && unreadable.isPresent();
        if (draft.words().isBlank() && draft.files().isEmpty() && !quoteAlone && !missingPart) {
            throw new Refusal(Reason.Code.INVALID.because(
                    unreadable.map(Prepared::cannotRead).orElse("it is empty")));
        }
    }

    private static void check(String text, List<Attachment> files) throws Refusal {
        // A character takes one to three bytes, so only a long text need be measured.
        if (text.length() > Limits.TEXT_BYTES
                || (text.length() > Limits.TEXT_BYTES / 3 && text.getBytes(UTF_8).length > Limits.TEXT_BYTES)) {
            throw new Refusal(TOO_LONG);
        }
        if (files.size() > Limits.ATTACHMENTS) {
            throw new Refusal(Reason.Code.INVALID.because("it has over " + Limits.ATTACHMENTS + " attachments"));
        }
    }

    private static Details details(Submission from) throws Refusal {
        Optional<InboundMessage> inbound = from.inbound();
        long sentAt = inbound.flatMap(InboundMessage::sentAt)
                .filter(time -> time.isAfter(Instant.EPOCH) && time.isBefore(LATEST))
                .map(Instant::toEpochMilli)
                .orElse(0L);
        Details details = new Details(
                from.requester().admin(),
                sentAt,
                from.attributes(),
                inbound.flatMap(InboundMessage::album).orElse(null),
                List.of());
        if (details.attributes().size() > Limits.ATTRIBUTES || details.attributesLength() > Limits.ATTRIBUTES_LENGTH) {
            throw new Refusal(Reason.Code.INVALID.because("it has over " + Limits.ATTRIBUTES + " attributes, or over "
                    + Limits.ATTRIBUTES_LENGTH + " characters in them"));
        }
        return details.shared();
    }

    private Optional<InboundMessage.Quote> quote(Submission from) {
        return from.inbound().flatMap(InboundMessage::quote).map(quote -> {
            String id = quote.id();
            return id == null || !quote.text().isBlank()
                    ? quote
                    : SeenIds.find(from.route(), id, store)
                            .map(Entry::message)
                            .map(known -> new InboundMessage.Quote(
                                    known.sender().name(), known.content().wordsOf(id), id, quote.attachments()))
                            .orElse(quote);
        });
    }

    private static Caller caller(Submission from) {
        return new Caller(
                from.origin().sender(),
                from.route(),
                from.session(),
                from.requester().admin(),
                from.origin().group(),
                from.attributes());
    }
}

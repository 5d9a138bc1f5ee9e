package dev.laneway.core.internal.admission;

import dev.laneway.core.internal.background.TaskRunner;
import dev.laneway.core.internal.command.Command;
import dev.laneway.core.internal.command.CommandReplies;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.post.Posts;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.session.KnownRoutes;
import dev.laneway.core.internal.session.SessionSettings;
import dev.laneway.core.internal.session.SessionViews;
import dev.laneway.core.internal.session.Sessions;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.Reason;
import dev.laneway.core.precedence.QueueSettings;
import dev.laneway.core.session.SessionView;
import dev.laneway.core.session.Stopped;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.sdk.Route;
import java.util.Optional;

/** Carries out chat commands. Each runs inside the transaction that admits it, so none waits behind a run. */
final class Commands {
    private final Sessions sessions;
    private final SessionViews views;
    private final TaskRunner tasks;
    private final SessionSettings settings;
    private final DropStrategies strategies;
    private final Posts posts;
    private final KnownRoutes routes;
    private final CommandServices services;

    Commands(
            Sessions sessions,
            SessionViews views,
            TaskRunner tasks,
            SessionSettings settings,
            DropStrategies strategies,
            Posts posts,
            KnownRoutes routes,
            CommandServices services) {
        this.tasks = tasks;
        this.services = services;
        this.sessions = sessions;
        this.views = views;
        this.settings = settings;
        this.strategies = strategies;
        this.posts = posts;
        this.routes = routes;
    }

    /** Why a prompt's inline settings cannot be used, if they cannot. */
    Optional<String> objection(Prepared from, Command.Prompt prompt) {
        return prompt.restricted() ? objection(from, prompt.inline()) : Optional.empty();
    }

    private Optional<String> objection(Prepared from, QueueOverride asked) {
        if (!mayConfigure(from)) {
            return Optional.of(CommandReplies.ADMINS_ONLY);
        }
        int most = services.maxCap().get().value();
        if (from.isLimited() && asked.cap() != null && asked.cap() > most) {
            return Optional.of("Only an admin may set a cap above " + most + ". Nothing changed.");
        }
        return Optional.ofNullable(asked.drop())
                .filter(id -> strategies.find(id).isEmpty())
                .map(id -> CommandReplies.unknownStrategy(id, strategies.ids()));
    }

    /** Returns the reply. */
    String execute(Transaction transaction, Prepared from, Command command) {
        return switch (command) {
            case Command.Invalid(String reply) -> reply;
            case Command.Done(String reply) -> reply;
            case Command.OfPlugin plugins ->
                throw new IllegalStateException("A plugin's code must not run on the loop");
            case Command.Answer answer ->
                services.questions().answer(from.asRespondent(), answer.question(), answer.response());
            case Command.Prompt prompt -> objection(from, prompt).orElseThrow();
            case Command.Configure configure ->
                objection(from, configure.settings()).orElseGet(() -> configure(transaction, from, configure));
            case Command.CancelOne(long number) -> cancel(transaction, from, number);
            case Command.Bare.SHOW_SETTINGS -> describe(transaction, from, "Queue settings:");
            case Command.Bare.RESET_SETTINGS ->
                mayConfigure(from) ? reset(transaction, from) : CommandReplies.ADMINS_ONLY;
            case Command.Bare.LIST ->
                CommandReplies.list(view(transaction, from).waiting().stream()
                        .filter(status -> status.message().route().equals(from.route()))
                        .toList());
            case Command.Bare.STOP -> stop(transaction, from);
            case Command.Bare.STATUS -> StatusReply.of(view(transaction, from), inForce(transaction, from));
            case Command.Bare.NEW -> mayConfigure(from) ? renew(transaction, from) : CommandReplies.ADMINS_ONLY;
            case Command.Bare.HELP -> CommandReplies.HELP + services.plugins().help();
        };
    }

    /** The settings as the strategies spell them. */
    QueueOverride canonical(QueueOverride asked) {
        return asked.drop() == null
                ? asked
                : new QueueOverride(
                                null, null, null, strategies.find(asked.drop()).orElse(null))
                        .over(asked);
    }

    private static boolean mayConfigure(Prepared from) {
        return !from.origin().group() || from.requester().admin();
    }

    private String configure(Transaction transaction, Prepared from, Command.Configure command) {
        store(
                transaction,
                from,
                canonical(command.settings()).over(record(transaction, from).override()));
        String saved = command.settings().equals(QueueOverride.NONE) ? "Nothing changed." : "Saved for this session.";
        return describe(
                transaction,
                from,
                (command.capIgnored() ? CommandReplies.CAP_IGNORED + " " : "") + saved + " Queue settings:");
    }

    private String reset(Transaction transaction, Prepared from) {
        store(transaction, from, QueueOverride.NONE);
        return describe(transaction, from, "This session's own settings are cleared. Queue settings:");
    }

    private void store(Transaction transaction, Prepared from, QueueOverride override) {
        sessions.apply(
                transaction,
                from.session(),
                new SessionEvent.Reconfigured(record(transaction, from).with(override)));
    }

    private String cancel(Transaction transaction, Prepared from, long number) {
        return CommandReplies.cancelled(number, sessions.cancel(transaction, from.session(), from.requester(), number));
    }

    private String stop(Transaction transaction, Prepared from) {
        Stopped stopped = tasks.stop(transaction, from.session(), from.requester(), Reason.STOPPED);
        return CommandReplies.stopped(stopped.run(), stopped.waiting(), stopped.subagents(), stopped.othersRemain());
    }

    private String renew(Transaction transaction, Prepared from) {
        tasks.stop(
                transaction,
                from.session(),
                from.requester(),
                Reason.Code.NEW_CONVERSATION.because("a new conversation was started"));
        SessionRecord fresh = sessions.freshConversation(
                from.session(), record(transaction, from).override());
        sessions.apply(transaction, from.session(), new SessionEvent.Reconfigured(fresh));
        posts.forget(transaction, route -> isChatOf(from, route));
        return "Started a fresh conversation.";
    }

    /** An admin can renew a chat's session from elsewhere, and a chat's first message is not yet among the known routes. */
    private boolean isChatOf(Prepared from, Route route) {
        return Keys.ofChat(route).equals(Keys.ofChat(from.route()))
                || routes.like(route)
                        .filter(known -> known.session().equals(from.session()))
                        .isPresent();
    }

    private String describe(Transaction transaction, Prepared from, String heading) {
        return CommandReplies.settings(heading, inForce(transaction, from));
    }

    private QueueSettings inForce(Transaction transaction, Prepared from) {
        return settings.resolve(
                from.session(),
                from.route().channel(),
                from.placement().runtime(),
                QueueOverride.NONE,
                record(transaction, from).override());
    }

    private SessionView view(Transaction transaction, Prepared from) {
        return views.of(record(transaction, from).key()).orElseThrow();
    }

    private SessionRecord record(Transaction transaction, Prepared from) {
        return sessions.state(transaction, from.session()).record();
    }
}

package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.session.SessionView;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The methods that read sessions, and those that OpenClaw's terminal client calls as it starts. */
final class SessionMethods {
    private static final int MOST = 1000;

    /** Only those that OpenClaw's terminal client does not have of its own. */
    private static final List<Command> COMMANDS = List.of(
            Command.of("queue", "Show or change what happens to messages sent during a run"),
            Command.of("steer", "Send one message into the run in progress"),
            Command.of("followup", "Send one message to run later"));

    private final Laneway laneway;

    SessionMethods(Laneway laneway) {
        this.laneway = laneway;
    }

    void addTo(Methods methods) {
        methods.blocking("chat.history", methods.large(this::history));
        methods.blocking("sessions.describe", this::describe);
        methods.immediate("sessions.subscribe", SessionMethods::subscribe);
        methods.immediate("sessions.resolve", call -> found(call, call.session("key")));
        methods.immediate("sessions.create", SessionMethods::create);
        methods.immediate("agents.list", this::agents);
        methods.immediate("commands.list", call -> Map.of("commands", COMMANDS));
        methods.immediate("models.list", call -> Map.of("models", List.of()));
        methods.immediate("question.list", call -> Map.of("questions", List.of()));
        methods.immediate("plugin.approval.list", call -> List.of());
    }

    static Found found(Call call, String session) {
        return new Found(true, call.identity().shownKey(session));
    }

    private Agents agents(Call call) {
        return new Agents(
                SessionKey.MAIN_AGENT,
                "main",
                "per-sender",
                laneway.setup().agents().keySet().stream()
                        .filter(call.identity()::reaches)
                        .map(id -> Map.of("id", id))
                        .toList());
    }

    private History history(Call call) {
        String session = call.session("sessionKey");
        String key = call.identity().shownKey(session);
        // A client that pages so would otherwise be given the first page for ever.
        if (call.params().offset() != 0) {
            throw Refusal.invalid("offset is not supported here. Send the last answer's nextCursor as cursor.");
        }
        long before = call.params().optionalNumber("cursor").orElse(Long.MAX_VALUE);
        int limit = call.params().limit(200, MOST);
        call.answerBeforeEventsOf(Outgoing.Subject.all(session));
        // The view comes first: what has ended since is then in the stored history, and so in one of the two.
        SessionView view = laneway.session(session).orElse(null);
        ChatHistory history = new ChatHistory(
                Reader.of(call.identity(), session),
                view,
                laneway.history(session, before, limit + 1, ChatHistory.MAX_CHARACTERS),
                before,
                limit);
        ChatHistory.Page page = history.page();
        return new History(
                key,
                page.nextCursor() != null,
                page.nextCursor(),
                page.entries(),
                history.inFlightRun(),
                history.pendingInputs(),
                questions(call.identity(), session),
                view == null ? null : view.record().conversation(),
                SessionJson.of(key, view),
                settings(session),
                defaults());
    }

    private List<QuestionJson> questions(Identity identity, String session) {
        return laneway.questions().list().stream()
                .filter(question -> question.session().equals(session) || (question.forAdmin() && identity.isAdmin()))
                .map(question -> QuestionJson.of(identity.shownKey(question.session()), question))
                .toList();
    }

    private Description describe(Call call) {
        String session = call.session("key");
        String key = call.identity().shownKey(session);
        return new Description(
                laneway.session(session).map(view -> SessionJson.of(key, view)).orElse(null), settings(session));
    }

    private static Map<String, Boolean> subscribe(Call call) {
        Optional<List<String>> named = call.params().texts("sessionKeys");
        if (named.orElse(List.of()).size() > MOST) {
            throw Refusal.invalid("sessionKeys may name at most " + MOST + " sessions.");
        }
        call.client()
                .narrowTo(named.map(keys ->
                                keys.stream().map(call.identity()::engineKey).collect(Collectors.toSet()))
                        .orElse(null));
        return Map.of("subscribed", true);
    }

    private static Found create(Call call) {
        String name = call.params()
                .optionalText("key")
                .orElseGet(() -> UUID.randomUUID().toString());
        String agent = call.params().optionalText("agentId").orElse(SessionKey.MAIN_AGENT);
        boolean isFull = Identity.fullKey(name).equals(name.strip());
        return found(call, call.identity().engineKey(isFull ? name : SessionKey.forAgent(agent, name)));
    }

    private SettingsJson settings(String session) {
        return SettingsJson.of(laneway.settings(Identity.CHANNEL, session));
    }

    /** OpenClaw's clients show a model's name, and the runtime's is the nearest that the engine knows. */
    private Map<String, String> defaults() {
        return Map.of("model", laneway.setup().runtimeOf(Identity.CHANNEL));
    }

    record Found(boolean ok, String key) {}

    private record History(
            String sessionKey,
            boolean hasMore,
            @Nullable String nextCursor,
            List<ChatHistory.Item> messages,
            ChatHistory.@Nullable InFlightRun inFlightRun,
            ChatHistory.PendingInputs pendingInputs,
            List<QuestionJson> questions,
            @Nullable String sessionId,
            SessionJson sessionInfo,
            SettingsJson settings,
            Map<String, String> defaults) {}

    private record Description(@Nullable SessionJson session, SettingsJson settings) {}

    private record Agents(String defaultId, String mainKey, String scope, List<Map<String, String>> agents) {}

    private record Command(
            String name,
            List<String> textAliases,
            String description,
            String source,
            String scope,
            boolean acceptsArgs) {
        static Command of(String name, String description) {
            return new Command(name, List.of("/" + name), description, "native", "text", true);
        }
    }
}

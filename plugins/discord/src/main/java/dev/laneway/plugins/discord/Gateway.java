package dev.laneway.plugins.discord;

import static java.util.Objects.requireNonNull;

import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Backoff;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.net.Network;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import net.dv8tion.jda.api.JDA;
import net.dv8tion.jda.api.JDABuilder;
import net.dv8tion.jda.api.Permission;
import net.dv8tion.jda.api.entities.Guild;
import net.dv8tion.jda.api.entities.Role;
import net.dv8tion.jda.api.entities.channel.middleman.GuildChannel;
import net.dv8tion.jda.api.events.RawGatewayEvent;
import net.dv8tion.jda.api.events.session.SessionDisconnectEvent;
import net.dv8tion.jda.api.events.session.ShutdownEvent;
import net.dv8tion.jda.api.hooks.ListenerAdapter;
import net.dv8tion.jda.api.requests.GatewayIntent;
import net.dv8tion.jda.api.requests.RestConfig;
import net.dv8tion.jda.api.utils.Compression;
import net.dv8tion.jda.api.utils.cache.CacheFlag;
import net.dv8tion.jda.api.utils.data.DataObject;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The WebSocket session, which JDA keeps alive and resumes. Events are taken raw: they then look like the messages of a
 * channel's history, and JDA does not hold one back for a thread that is not in its cache.
 */
final class Gateway extends ListenerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(Gateway.class);
    private static final Duration READY_TIMEOUT = Duration.ofSeconds(35);
    private static final Duration SHUTDOWN_TIMEOUT = Duration.ofSeconds(15);

    private final ChannelContext context;
    private final URI url;
    private final SessionGate gate;
    private final CompletableFuture<Health> firstOutcome = new CompletableFuture<>();
    private final Backoff resumeBackoff = new Backoff(Duration.ofMillis(100), Duration.ofSeconds(10));
    private volatile BiConsumer<String, DataObject> events = (type, payload) -> {};
    private volatile @Nullable JDA jda;
    private volatile boolean closed;

    Gateway(ChannelContext context, URI url, IdentifyBackoff backoff) {
        this.context = context;
        this.url = url;
        this.gate = new SessionGate(url.toString(), backoff, detail -> changed(new Health.Disconnected(detail)));
    }

    /**
     * Returns once the first session is open.
     *
     * @param events gets each event's type and payload in order, on the socket's thread, and must not block
     */
    void open(DiscordSettings settings, OkHttpClient http, BiConsumer<String, DataObject> events)
            throws IOException, InterruptedException {
        this.events = events;
        jda = JDABuilder.createLight(
                        settings.token(),
                        GatewayIntent.GUILD_MESSAGES,
                        GatewayIntent.DIRECT_MESSAGES,
                        GatewayIntent.MESSAGE_CONTENT)
                .enableCache(CacheFlag.ROLE_TAGS)
                .setRestConfig(new RestConfig().setBaseUrl(settings.apiUrl().toString()))
                .setHttpClient(http)
                .setWebsocketFactory(GatewaySockets.factory(Network.current(), url))
                .setSessionController(gate)
                .setCompression(Compression.NONE)
                .setMaxReconnectDelay(60)
                .setEnableShutdownHook(false)
                .setRawEventsEnabled(true)
                .addEventListeners(this)
                .build();
        Health outcome;
        try {
            outcome = firstOutcome.get(READY_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("Discord's gateway was not ready within " + READY_TIMEOUT.toSeconds() + " s", e);
        }
        if (outcome instanceof Health.Failed(String detail)) {
            throw new SetupException(detail);
        }
        if (outcome instanceof Health.Disconnected(String detail)) {
            throw new IOException(detail);
        }
    }

    /** Waits until the session has every server, from which point no message can pass unseen. */
    void awaitReady() throws InterruptedException {
        try {
            requireNonNull(jda).awaitReady();
        } catch (IllegalStateException shutDown) {
            throw new InterruptedException("The gateway has shut down");
        }
    }

    String applicationId() {
        return requireNonNull(jda).getSelfUser().getApplicationId();
    }

    /** The role that Discord made for the bot in a server. It has the bot's name, so people mention it by mistake. */
    Optional<String> botRole(String guildId) {
        return Optional.ofNullable(jda)
                .map(session -> session.getGuildById(guildId))
                .map(Guild::getBotRole)
                .map(Role::getId);
    }

    /** False for what the session does not list: direct chats, which need no permission, and archived threads. */
    boolean deniesHistory(String channelId) {
        GuildChannel channel = requireNonNull(jda).getGuildChannelById(channelId);
        return channel != null
                && !channel.getGuild().getSelfMember().hasPermission(channel, Permission.MESSAGE_HISTORY);
    }

    void close() throws InterruptedException {
        closed = true;
        gate.close();
        JDA session = jda;
        if (session != null) {
            session.shutdownNow();
            if (!session.awaitShutdown(SHUTDOWN_TIMEOUT)) {
                LOG.warn("Discord's gateway did not confirm the end of the session");
            }
        }
    }

    @Override
    public void onRawGateway(RawGatewayEvent event) {
        // The first event can come before the builder has returned.
        jda = event.getJDA();
        events.accept(event.getType(), event.getPayload());
        // Not JDA's own "ready", which one unavailable server can put off for longer than a start may take.
        if (event.getType().equals("READY") || event.getType().equals("RESUMED")) {
            resumeBackoff.reset();
            changed(new Health.Healthy());
        }
    }

    // JDA resumes when this returns. It has no pause of its own for a server that accepts the socket and drops it.
    @Override
    public void onSessionDisconnect(SessionDisconnectEvent event) {
        if (firstOutcome.isDone()) {
            changed(new Health.Degraded("The connection to Discord's gateway was lost; reconnecting"));
        }
        try {
            resumeBackoff.pause();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void onShutdown(ShutdownEvent event) {
        changed(
                switch (event.getCode()) {
                    case 4004 -> new Health.Failed(DiscordSettings.WRONG_TOKEN);
                    case 4014 -> new Health.Failed("The bot may not read messages. " + DiscordSettings.ALLOW_CONTENT);
                    case 4010, 4011 ->
                        new Health.Failed("The bot is in too many servers for one connection. Use a bot in fewer.");
                    case 4012, 4013 ->
                        new Health.Failed("Discord no longer supports this plugin's protocol. Update the plugin.");
                    default -> new Health.Disconnected("Discord's gateway closed with code " + event.getCode());
                });
    }

    // The first outcome is the start's to tell, so that the operator hears of a failure once.
    private void changed(Health health) {
        if (!firstOutcome.complete(health) && !closed) {
            context.report(health);
        }
    }
}

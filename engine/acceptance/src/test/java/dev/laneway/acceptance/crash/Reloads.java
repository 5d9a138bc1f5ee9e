package dev.laneway.acceptance.crash;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import dev.laneway.acceptance.rig.Client;
import dev.laneway.acceptance.rig.PluginJar;
import dev.laneway.acceptance.rig.Program;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import tools.jackson.databind.JsonNode;

/** An operator who keeps changing the configuration, one reload at a time, and replacing the tools' jars. */
final class Reloads {
    static final String AGENT = "agent";
    static final String LIMIT = "limit";

    private static final String LIMIT_KEY = "agents.defaults.maxConcurrent";

    private final Program program;
    private final MixedChats platforms;
    private final Set<String> varied = new HashSet<>();
    private final Multiset<String> applied = ConcurrentHashMultiset.create();
    private final Queue<String> refusals = new ConcurrentLinkedQueue<>();
    private CompletableFuture<?> last = CompletableFuture.completedFuture(null);

    Reloads(Program program, MixedChats platforms) {
        this.program = program;
        this.platforms = platforms;
    }

    /** Installs the jars, or replaces them. */
    void writeJars() throws IOException {
        PluginJar.install(program, ParcelTool.ID, ParcelTool.class);
        PluginJar.install(program, DeedTool.ID, DeedTool.class);
    }

    /** Does not wait for the reload, so traffic and kills meet it. Does nothing while one is under way. */
    void beginAny(Client client, Random random) throws IOException {
        int kind = random.nextInt(8);
        Chats platform = platforms.all().get(random.nextInt(platforms.all().size()));
        if (isUnderWay()) {
            return;
        }
        switch (kind) {
            case 0 -> writeJars();
            case 1 -> varyLimit();
            case 2, 3 -> varyAgent();
            default -> vary(platform);
        }
        reload(client);
    }

    void beginAll(Client client) throws IOException {
        writeJars();
        varyLimit();
        varyAgent();
        platforms.all().forEach(this::vary);
        reload(client);
    }

    boolean isUnderWay() {
        return !last.isDone();
    }

    /** How often the gateway said that it had applied a change of {@link #AGENT}, {@link #LIMIT} or a channel's account. */
    int applied(String what) {
        return applied.count(what);
    }

    List<String> refusals() {
        return List.copyOf(refusals);
    }

    private void varyLimit() {
        program.set(LIMIT_KEY, flip(LIMIT) ? 8 : 4);
    }

    private void varyAgent() {
        program.set("runtimes.llm.maxSteps", flip(AGENT) ? 99 : 100);
    }

    private void vary(Chats platform) {
        platform.vary(program, flip(platform.channel()));
    }

    private boolean flip(String what) {
        return varied.add(what) || !varied.remove(what);
    }

    private void reload(Client client) throws IOException {
        program.writeConfiguration();
        last = client.request("config.reload", Map.of()).thenAccept(this::note);
    }

    private void note(JsonNode response) {
        if (!response.path("ok").asBoolean()) {
            refusals.add(response.toString());
        }
        response.at("/payload/agents").forEach(agent -> applied.add(AGENT));
        response.at("/payload/accounts")
                .forEach(account -> applied.add(account.path("id").asString()));
        if (response.at("/payload/applied").valueStream().anyMatch(key -> LIMIT_KEY.equals(key.asString()))) {
            applied.add(LIMIT);
        }
    }
}

package dev.laneway.benchmarks;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.laneway.benchmarks.rig.Bench;
import dev.laneway.benchmarks.rig.Comparison;
import dev.laneway.benchmarks.rig.Engines;
import dev.laneway.benchmarks.rig.Load;
import dev.laneway.benchmarks.rig.LoopbackModel;
import dev.laneway.benchmarks.rig.Sample;
import dev.laneway.core.Laneway;
import dev.laneway.core.message.SessionKey;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.runtime.RunResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What agents and bindings cost: for a turn, from a channel and back to it, and while they are idle. */
final class ManyAgents {
    private static final int AGENTS = 100;
    private static final int BINDINGS = 1000;
    private static final double MOST = 1.2;

    private ManyAgents() {}

    static void measure(Bench bench) throws Exception {
        turns(bench);
        idle(bench);
    }

    /** The runtime answers at once, so that no model's time hides the engine's. Each person has a binding. */
    private static void turns(Bench bench) throws Exception {
        String bindings = list(
                BINDINGS,
                person -> "{agentId: 'a%d', match: {channel: 'chat', peer: {kind: 'direct', id: 'p%d'}}}"
                        .formatted(person % AGENTS, person));
        Chat plain = new Chat();
        Chat bound = new Chat();
        try (Laneway one = start(bench.file("one.db"), plain, "", "");
                Laneway many = start(bench.file("many.db"), bound, entries(), bindings)) {
            List<Comparison.Side> sides = Comparison.interleave(bench.scale().of(2000), plain, bound);
            checkState(agentsAtWork(one) == 1 && agentsAtWork(many) == AGENTS, "The bindings were not followed");
            Sample time = sides.getLast().wallMicros().over(sides.getFirst().wallMicros());
            Sample processor = sides.getLast().cpuMicros().over(sides.getFirst().cpuMicros());
            bench.judge(
                    "Cost of a turn with %d agents and %,d bindings, against one agent".formatted(AGENTS, BINDINGS),
                    "%s times the time (%,.0f against %,.0f µs), %s times the CPU time"
                            .formatted(
                                    time,
                                    sides.getLast().wallMicros().median(),
                                    sides.getFirst().wallMicros().median(),
                                    processor),
                    "both at most " + MOST,
                    time.median() <= MOST && processor.median() <= MOST);
        }
    }

    /** Each agent has an MCP server that never answers. One agent then works, to show that its server is counted. */
    private static void idle(Bench bench) throws Exception {
        String server = "{mcpServers: {slow: {command: 'sleep', args: ['600'], startWaitSeconds: 1}}}";
        try (LoopbackModel model = new LoopbackModel();
                Laneway laneway = Engines.on(
                                bench.file("idle.db"),
                                "entries: {%s}"
                                        .formatted(list(AGENTS, it -> "a%d: {settings: %s}".formatted(it, server))),
                                "runtimes: {llm: {baseUrl: '%s', model: 'loopback'}}".formatted(model.url()))
                        .pluginDirectory(Path.of("plugins"))
                        .pluginDataDirectory(bench.file("data"))
                        .start()) {
            laneway.ask("main", Load.TEXT).join();
            long idle = ProcessHandle.current().children().count();
            laneway.ask(SessionKey.prefixOf("a0") + "main", Load.TEXT).join();
            long busy = ProcessHandle.current().children().count();
            checkState(busy > 0, "The agent that worked started no server");
            bench.judge(
                    "Child processes of %d idle `llm` agents that each have an MCP server".formatted(AGENTS),
                    "%d; %d once one agent has taken a turn".formatted(idle, busy),
                    "none",
                    idle == 0);
        }
    }

    private static Laneway start(Path store, Chat chat, String entries, String bindings) {
        return Engines.on(store, entries, "channels: {chat: {allowFrom: ['*']}}, bindings: [%s]".formatted(bindings))
                .runtime(turn -> RunResult.answer(Load.TEXT))
                .channel("chat", chat)
                .start();
    }

    private static long agentsAtWork(Laneway laneway) {
        return laneway.sessions("", BINDINGS).stream()
                .map(session -> SessionKey.agentOf(session.key()))
                .distinct()
                .count();
    }

    private static String entries() {
        return "entries: {%s}".formatted(list(AGENTS, agent -> "a" + agent + ": {}"));
    }

    private static String list(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(","));
    }

    /** People write in turn, and each waits for the reply. */
    private static final class Chat implements ChannelAdapter, Comparison.Work {
        private final CompletableFuture<ChannelContext> context = new CompletableFuture<>();
        private final Map<String, CompletableFuture<String>> replies = new ConcurrentHashMap<>();

        @Override
        public void run(int messages) throws Exception {
            Load.run(Engines.SLOTS, Engines.SLOTS, sender -> {
                for (int index = sender; index < messages; index += Engines.SLOTS) {
                    ask("p" + index % BINDINGS);
                }
            });
        }

        private void ask(String person) {
            CompletableFuture<String> reply = new CompletableFuture<>();
            replies.put(person, reply);
            try {
                Admission admission = context.join()
                        .receive(InboundMessage.direct(Load.nextId(), person, Sender.of(person))
                                .text(Load.TEXT)
                                .build());
                checkState(admission instanceof Admission.Accepted, "Not admitted: %s", admission);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
            checkState(reply.join().strip().equals(Load.TEXT.strip()), "Not answered: %s", reply);
        }

        @Override
        public void start(ChannelContext started) {
            context.complete(started);
        }

        @Override
        public SendResult send(OutboundMessage message) {
            requireNonNull(replies.remove(message.route().chat())).complete(message.text());
            return new SendResult.Sent(Load.nextId());
        }

        @Override
        public void stop() {}
    }
}

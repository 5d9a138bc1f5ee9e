package dev.laneway.acceptance.crash;

import dev.laneway.acceptance.crash.Evidence.Answer;
import dev.laneway.acceptance.crash.Evidence.Call;
import dev.laneway.plugins.llm.fake.Exchange;
import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.plugins.llm.fake.ScriptedModel;
import dev.laneway.plugins.llm.fake.ToolCall;
import dev.laneway.sdk.runtime.SendFileTool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A model that takes a moment, sometimes calls a tool, names the messages that it answers, and notes each call. */
final class WitnessModel implements ScriptedModel.Script {
    /** A word in a message, for which the model has {@link ParcelTool} make a file, and sends that. */
    static final String FILE_WISH = "sendme";

    /** A word in a message, for which the model calls {@link DeedTool}. */
    static final String DEED_WISH = "doit";

    private static final int SLOWEST_MS = 150;
    private static final Pattern RESULT = Pattern.compile("result:\\d+");
    private static final Pattern EDITION = Pattern.compile("Edition [-0-9a-f]+");

    private final Random random;
    private final FileEvidence files;
    private final AtomicInteger ids = new AtomicInteger();
    private final Queue<Call> calls = new ConcurrentLinkedQueue<>();
    private final Queue<Call> turnedAway = new ConcurrentLinkedQueue<>();
    private final Map<String, String> filesBySendingCall = new ConcurrentHashMap<>();
    private final Map<String, Integer> livesByEdition = new ConcurrentHashMap<>();
    private final Semaphore arrivals = new Semaphore(0);
    private volatile long downUntil = System.nanoTime();

    WitnessModel(long seed, FileEvidence files) {
        random = new Random(seed);
        this.files = files;
    }

    @Override
    public void respond(Exchange exchange) throws InterruptedException {
        long arrivedAt = System.nanoTime();
        int id = ids.incrementAndGet();
        arrivals.release();
        ModelRequest request = exchange.request();
        Thread.sleep(random.nextInt(SLOWEST_MS));
        // Each life has a system prompt of its own, since a request can arrive after its process has died.
        int life = Integer.parseInt(request.systemPrompt());
        List<String> held = request.messages().stream()
                .filter(message -> message.role().equals("user"))
                .flatMap(message -> Labels.in(message.text()).stream())
                .toList();
        int chat = Labels.chat(held.getFirst());
        Call call = new Call(id, life, 1, chat, held, Labels.in(request.freshInput()), arrivedAt, System.nanoTime());
        noteFilesAndTools(request, call);
        if (isDown()) {
            turnedAway.add(call);
            exchange.fail(503, "The model is down.");
            return;
        }
        calls.add(call);
        List<ToolCall> wanted = toolCalls(request, call);
        if (!wanted.isEmpty()) {
            exchange.callTools(wanted.toArray(ToolCall[]::new));
        } else if (random.nextInt(6) == 0) {
            exchange.callTool("missing", "{}");
        } else {
            exchange.answer(new Answer(id, unanswered(request), false).text());
        }
    }

    void beDownFor(Duration time) {
        downUntil = System.nanoTime() + time.toNanos();
    }

    boolean isDown() {
        return downUntil - System.nanoTime() > 0;
    }

    /** Waits for the next call, but no longer than this. */
    boolean awaitCall(Duration atMost) throws InterruptedException {
        arrivals.drainPermits();
        return arrivals.tryAcquire(atMost.toMillis(), TimeUnit.MILLISECONDS);
    }

    List<Call> calls() {
        return calls.stream().sorted(Comparator.comparingInt(Call::id)).toList();
    }

    List<Call> turnedAway() {
        return List.copyOf(turnedAway);
    }

    /** How often {@link ParcelTool} changed its edition within one life. */
    int replacedJars() {
        List<Integer> lives = List.copyOf(livesByEdition.values());
        return lives.size() - Set.copyOf(lives).size();
    }

    private void noteFilesAndTools(ModelRequest request, Call call) {
        request.images().forEach(image -> files.noteSeen(call.chat(), image));
        request.messages().stream()
                .filter(message ->
                        message.role().equals("tool") && message.text().equals(SendFileTool.SENT))
                .forEach(message -> files.onTheirWay().add(filesBySendingCall.get(message.resultOf())));
        EDITION.matcher(request.body().path("tools").toString())
                .results()
                .forEach(edition -> livesByEdition.put(edition.group(), call.life()));
    }

    private List<ToolCall> toolCalls(ModelRequest request, Call call) {
        List<ToolCall> wanted = new ArrayList<>();
        if (request.freshInput().contains(FILE_WISH)) {
            wanted.add(named(ParcelTool.ID, Labels.ofFile(call.chat(), call.id())));
        }
        if (request.freshInput().contains(DEED_WISH)) {
            wanted.add(named(DeedTool.ID, Labels.ofDeed(call.chat(), call.id())));
        }
        for (ModelRequest.Message message : request.messages().reversed()) {
            if (!message.role().equals("tool")) {
                break;
            }
            Matcher result = RESULT.matcher(message.text());
            if (result.find()) {
                wanted.add(ToolCall.of(SendFileTool.NAME, "{\"file\":\"" + result.group() + "\"}"));
                filesBySendingCall.put(
                        wanted.getLast().id(), Labels.namesIn(message.text()).getFirst());
            }
        }
        return wanted;
    }

    private static ToolCall named(String tool, String name) {
        return ToolCall.of(tool, "{\"name\":\"" + name + "\"}");
    }

    private static List<String> unanswered(ModelRequest request) {
        return request.messages().reversed().stream()
                .takeWhile(message ->
                        !message.role().equals("assistant") || !message.calls().isEmpty())
                .flatMap(message -> Labels.in(message.text()).stream())
                .toList();
    }
}

package dev.laneway.acceptance.crash;

import dev.laneway.acceptance.crash.Evidence.Sent;
import dev.laneway.acceptance.rig.Client;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** People in several chats, who write in every mode, overflow their queues, stop runs and send things twice. */
final class Traffic {
    private static final List<String> MODES =
            List.of("steer", "steer", "steer", "followup", "followup", "collect", "collect", "interrupt");
    private static final List<String> DROPS = List.of("summarize", "old", "new");
    private static final int CAP = 4;

    /** A chat is then left to finish with no new traffic, and its history fits one answer of the gateway. */
    private static final int MESSAGES_IN_A_CHAT = 50;

    private final Random random;
    private final Chats platform;
    private final List<Chat> chats = new ArrayList<>();
    private final List<Sent> sent = new ArrayList<>();
    private final List<Request> requests = new ArrayList<>();
    private final Queue<String> readmitted = new ConcurrentLinkedQueue<>();
    private int chatCount;

    Traffic(Random random, Chats platform, int gatewayChats, int channelChats) {
        this.random = random;
        this.platform = platform;
        while (chatCount < gatewayChats + channelChats) {
            chatCount++;
            chats.add(new Chat(chatCount, chatCount > gatewayChats));
        }
    }

    /** Sends again what got no answer, in its order and under its ids, as a client does after a lost connection. */
    void resume(Gateway client) {
        requests.stream().filter(request -> !request.acknowledged).forEach(request -> submit(client, request));
    }

    void step(Gateway client) {
        Chat chat = anyChat();
        switch (random.nextInt(30)) {
            case 0 -> stop(client, chat);
            case 1, 2 -> anyRecentRequest().ifPresent(request -> abort(client, request.session, request.label));
            case 3, 4 -> anyRecentRequest().ifPresent(request -> submit(client, request));
            case 5 -> IntStream.range(0, CAP + 3).forEach(each -> write(client, chat));
            default -> write(client, chat);
        }
    }

    /** The platform takes messages whether or not the gateway is there. */
    void whileDown() {
        Chat chat = anyChat();
        if (chat.viaChannel) {
            platform.send(chat.id, compose(chat));
        }
    }

    boolean isAllAcknowledged() {
        return requests.stream().allMatch(request -> request.acknowledged) && platform.isAllConfirmed();
    }

    void addTo(Evidence evidence) {
        evidence.sent().addAll(sent);
        evidence.readmitted().addAll(readmitted);
        for (int chat = 1; chat <= chatCount; chat++) {
            platform.texts(chat).forEach(text -> evidence.posted().addAll(Evidence.Answer.allIn(text)));
        }
    }

    private Chat anyChat() {
        int place = random.nextInt(chats.size());
        if (chats.get(place).written >= MESSAGES_IN_A_CHAT) {
            chats.set(place, new Chat(++chatCount, chats.get(place).viaChannel));
        }
        return chats.get(place);
    }

    private Optional<Request> anyRecentRequest() {
        return requests.reversed().stream().skip(random.nextInt(8)).findFirst();
    }

    private void write(Gateway client, Chat chat) {
        String text = compose(chat);
        if (chat.viaChannel) {
            platform.send(chat.id, text);
        } else {
            requests.add(new Request(chat.session(), sent.getLast().label(), text));
            submit(client, requests.getLast());
        }
    }

    private String compose(Chat chat) {
        String label = Labels.of(chat.id, ++chat.written);
        String mode = MODES.get(random.nextInt(MODES.size()));
        sent.add(new Sent(label, mode, chat.viaChannel));
        return "/queue %s debounce:20ms cap:%d drop:%s %s"
                .formatted(mode, CAP, DROPS.get(chat.id % DROPS.size()), label);
    }

    private void stop(Gateway client, Chat chat) {
        if (chat.viaChannel) {
            platform.send(chat.id, "/stop");
        } else {
            var unused = client.request("chat.abort", Map.of("sessionKey", chat.session()));
        }
    }

    private static void abort(Gateway client, String session, String label) {
        var unused = client.request("chat.abort", Map.of("sessionKey", session, "runId", label));
    }

    private void submit(Gateway client, Request request) {
        boolean isRepeat = request.acknowledged;
        var unused = client.request("chat.send", Client.message(request.session, request.label, request.text))
                .thenAccept(response -> {
                    if (response.path("ok").asBoolean()) {
                        request.acknowledged = true;
                    }
                    if (isRepeat && response.at("/payload/status").asString("").equals("started")) {
                        readmitted.add(request.label);
                    }
                });
    }

    /** Gives a request's response frame. */
    @FunctionalInterface
    interface Gateway {
        CompletableFuture<JsonNode> request(String method, Map<String, ?> parameters);
    }

    private static final class Chat {
        final int id;
        final boolean viaChannel;
        int written;

        Chat(int id, boolean viaChannel) {
            this.id = id;
            this.viaChannel = viaChannel;
        }

        String session() {
            return "chat" + id;
        }
    }

    private static final class Request {
        final String session;
        final String label;
        final String text;
        volatile boolean acknowledged;

        Request(String session, String label, String text) {
            this.session = session;
            this.label = label;
            this.text = text;
        }
    }
}

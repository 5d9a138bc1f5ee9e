package dev.laneway.acceptance.crash;

import dev.laneway.acceptance.crash.Evidence.Sent;
import dev.laneway.acceptance.rig.Client;
import dev.laneway.plugins.llm.fake.Picture;
import java.util.ArrayList;
import java.util.Base64;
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

    private static final int FIRST_CLIENT_CHAT = 100_000;

    private final Random random;
    private final MixedChats platforms;
    private final int gatewayChats;
    private final int channelChats;
    private final List<Chat> chats = new ArrayList<>();
    private final List<Integer> everOnChannels = new ArrayList<>();
    private final List<Sent> sent = new ArrayList<>();
    private final List<Request> requests = new ArrayList<>();
    private final Queue<String> readmitted = new ConcurrentLinkedQueue<>();
    private FileEvidence files = new FileEvidence();
    private boolean hasFilesAndDeeds;
    private int commands;

    /** @param channelChats a multiple of the number of platforms, so that a chat's successor is on the same one */
    Traffic(Random random, MixedChats platforms, int gatewayChats, int channelChats) {
        this.random = random;
        this.platforms = platforms;
        this.gatewayChats = gatewayChats;
        this.channelChats = channelChats;
        IntStream.range(0, gatewayChats).forEach(place -> chats.add(open(FIRST_CLIENT_CHAT + place)));
        IntStream.range(0, channelChats).forEach(place -> chats.add(open(1 + place)));
    }

    /** People also send pictures, and ask for files and for deeds. */
    Traffic withFilesAndDeeds(FileEvidence evidence) {
        files = evidence;
        hasFilesAndDeeds = true;
        return this;
    }

    /** Empty for a client's chat. */
    Optional<Chats> platformOf(int chat) {
        return chat < FIRST_CLIENT_CHAT ? Optional.of(platforms.of(chat)) : Optional.empty();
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
        platformOf(chat.id).ifPresent(platform -> platform.send(chat.id, compose(chat, anyMode())));
    }

    /** Opens a new chat in the place of each, with a message that has a picture and asks for a file and a deed. */
    void askForEverything(Gateway client) {
        chats.replaceAll(this::successor);
        String wishes = " " + WitnessModel.FILE_WISH + " " + WitnessModel.DEED_WISH;
        chats.forEach(chat -> send(client, chat, compose(chat, "followup") + wishes, true));
    }

    /** Sends it once, whatever becomes of it. */
    void command(Gateway client, int chat, String text) {
        platformOf(chat).ifPresentOrElse(platform -> platform.send(chat, text), () -> {
            var unused = client.request("chat.send", Client.message(session(chat), "command" + ++commands, text));
        });
    }

    boolean isAllAcknowledged() {
        return platforms.isAllConfirmed() && requests.stream().allMatch(request -> request.acknowledged);
    }

    void addTo(Evidence evidence) {
        evidence.sent().addAll(sent);
        evidence.readmitted().addAll(readmitted);
        for (int chat : everOnChannels) {
            Chats platform = platforms.of(chat);
            files.noteShown(chat, platform.files(chat));
            for (String text : platform.texts(chat)) {
                evidence.posted().addAll(Evidence.Answer.allIn(text));
                if (!platform.carriesFiles() && text.contains("was not sent")) {
                    files.excused().addAll(Labels.namesIn(text));
                }
            }
        }
    }

    private Chat open(int id) {
        platformOf(id).ifPresent(platform -> everOnChannels.add(id));
        return new Chat(id);
    }

    private Chat successor(Chat chat) {
        return open(chat.id + (platformOf(chat.id).isPresent() ? channelChats : gatewayChats));
    }

    private Chat anyChat() {
        int place = random.nextInt(chats.size());
        if (chats.get(place).written >= MESSAGES_IN_A_CHAT) {
            chats.set(place, successor(chats.get(place)));
        }
        return chats.get(place);
    }

    private String anyMode() {
        return MODES.get(random.nextInt(MODES.size()));
    }

    private Optional<Request> anyRecentRequest() {
        return requests.reversed().stream().skip(random.nextInt(8)).findFirst();
    }

    private void write(Gateway client, Chat chat) {
        String text = compose(chat, anyMode());
        switch (hasFilesAndDeeds ? random.nextInt(12) : -1) {
            case 0 -> send(client, chat, text, true);
            case 1 -> send(client, chat, text + " " + WitnessModel.FILE_WISH, false);
            case 2 -> send(client, chat, text + " " + WitnessModel.DEED_WISH, false);
            default -> send(client, chat, text, false);
        }
    }

    private void send(Gateway client, Chat chat, String text, boolean withPicture) {
        String label = sent.getLast().label();
        Optional<Chats> platform = platformOf(chat.id);
        if (platform.isEmpty()) {
            Map<String, Object> message = Client.message(session(chat.id), label, text);
            if (withPicture) {
                String content = Base64.getEncoder().encodeToString(picture(label));
                message.put("attachments", List.of(Map.of("mimeType", "image/png", "content", content)));
            }
            requests.add(new Request(session(chat.id), label, message));
            submit(client, requests.getLast());
        } else if (withPicture && platform.get().carriesFiles()) {
            platform.get().sendPicture(chat.id, text, picture(label));
        } else {
            platform.get().send(chat.id, text);
        }
    }

    /** One in ten has 120 KB, which is more than the gateway keeps of a frame in memory. */
    private byte[] picture(String label) {
        int side = random.nextInt(10) == 0 ? 200 : 32;
        byte[] picture = Picture.noise("png", side, side, sent.size());
        files.noteSent(label, picture);
        return picture;
    }

    private String compose(Chat chat, String mode) {
        String label = Labels.of(chat.id, ++chat.written);
        sent.add(new Sent(label, mode, platformOf(chat.id).isPresent()));
        return "/queue %s debounce:20ms cap:%d drop:%s %s"
                .formatted(mode, CAP, DROPS.get(chat.id % DROPS.size()), label);
    }

    private void stop(Gateway client, Chat chat) {
        platformOf(chat.id).ifPresentOrElse(platform -> platform.send(chat.id, "/stop"), () -> {
            var unused = client.request("chat.abort", Map.of("sessionKey", session(chat.id)));
        });
    }

    private static String session(int chat) {
        return "chat" + chat;
    }

    private static void abort(Gateway client, String session, String label) {
        var unused = client.request("chat.abort", Map.of("sessionKey", session, "runId", label));
    }

    private void submit(Gateway client, Request request) {
        boolean isRepeat = request.acknowledged;
        var unused = client.request("chat.send", request.message).thenAccept(response -> {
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
        int written;

        Chat(int id) {
            this.id = id;
        }
    }

    private static final class Request {
        final String session;
        final String label;
        final Map<String, Object> message;
        volatile boolean acknowledged;

        Request(String session, String label, Map<String, Object> message) {
            this.session = session;
            this.label = label;
            this.message = message;
        }
    }
}

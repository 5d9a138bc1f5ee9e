package dev.laneway.acceptance.crash;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.discord.fake.FakeDiscord;
import dev.laneway.plugins.discord.fake.Post;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

final class DiscordChats implements Chats {
    private static final int OFFLINE = -1;

    private final FakeDiscord fake = new FakeDiscord();
    private final Markers markers = new Markers();
    private final Map<Integer, List<Written>> written = new HashMap<>();

    DiscordChats() throws IOException {
        fake.leaveDailySessions(Integer.MAX_VALUE);
    }

    /** A label, and the number of the bot's session just before and just after it was written. */
    record Written(String label, int sessionBefore, int sessionAfter) {}

    /**
     * The bot cannot fetch a conversation that it does not know yet. So a chat may lose what was written before its first
     * kept message, unless the same session brought both.
     */
    static List<String> lostBeforeItWasKnown(List<Written> chat, Predicate<String> isKept) {
        Optional<Written> first =
                chat.stream().filter(message -> isKept.test(message.label)).findFirst();
        return chat.stream()
                .takeWhile(message -> !isKept.test(message.label))
                .filter(message -> first.isEmpty() || first.get().sessionAfter != message.sessionBefore)
                .map(Written::label)
                .toList();
    }

    @Override
    public String channel() {
        return "discord";
    }

    /** With the usual gap between sessions, a gateway that is killed every few seconds would hardly ever be connected. */
    @Override
    public void addTo(Program program) {
        program.set("channels.discord.botToken", FakeDiscord.TOKEN)
                .set("channels.discord.sessionGapMs", 0)
                .set("channels.discord.allowFrom", List.of("*"));
        vary(program, false);
    }

    @Override
    public void vary(Program program, boolean other) {
        program.set("channels.discord.apiUrl", fake.apiUrl() + (other ? "/" : ""));
    }

    @Override
    public void gatewayKilled() {
        eventually(() -> assertThat(fake.isConnected()).isFalse());
    }

    @Override
    public void send(int chat, String text) {
        write(chat, fake.direct(Integer.toString(chat)), text);
    }

    @Override
    public void sendPicture(int chat, String caption, byte[] picture) {
        write(chat, fake.direct(Integer.toString(chat)).attach("photo.png", "image/png", picture), caption);
    }

    @Override
    public boolean isAllConfirmed() {
        return fake.isConnected() && markers.isAllTaken(this);
    }

    @Override
    public List<String> lostAsDocumented(Predicate<String> isKept) {
        return written.values().stream()
                .flatMap(chat -> lostBeforeItWasKnown(chat, isKept).stream())
                .toList();
    }

    @Override
    public List<String> texts(int chat) {
        return fake.texts(FakeDiscord.directChannel(Integer.toString(chat)));
    }

    @Override
    public List<ShownFile> files(int chat) {
        return fake.files(FakeDiscord.directChannel(Integer.toString(chat))).stream()
                .map(file -> new ShownFile(file.name(), file.content()))
                .toList();
    }

    @Override
    public List<String> refusals() {
        return fake.refusals();
    }

    @Override
    public void close() {
        fake.close();
    }

    private void write(int chat, Post post, String text) {
        int session = fake.identifies().size();
        int before = fake.isConnected() ? session : OFFLINE;
        post.send(text);
        int after = fake.identifies().size();
        for (String label : Labels.in(text)) {
            written.computeIfAbsent(chat, first -> new ArrayList<>()).add(new Written(label, before, after));
        }
        markers.noteMessageIn(chat);
    }
}

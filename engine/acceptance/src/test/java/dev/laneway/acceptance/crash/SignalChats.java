package dev.laneway.acceptance.crash;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.Program;
import dev.laneway.plugins.signal.fake.FakeSignalCli;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

final class SignalChats implements Chats {
    private final FakeSignalCli fake = new FakeSignalCli();
    private final Markers markers = new Markers();

    /** The places, in the order of their starts, of the processes that a kill ended. One that a reload ends loses nothing. */
    private final Set<Integer> killed = new HashSet<>();

    SignalChats() throws IOException {}

    /** signal-cli confirms a message before it hands it over. So a kill may lose the last ones, and no others. */
    static List<String> lostAtTheEnd(List<String> handedOver, Predicate<String> isKept) {
        return handedOver.reversed().stream().takeWhile(isKept.negate()).toList();
    }

    @Override
    public String channel() {
        return "signal";
    }

    @Override
    public void addTo(Program program) {
        program.set("channels.signal.account", FakeSignalCli.ACCOUNT).set("channels.signal.allowFrom", List.of("*"));
        vary(program, false);
    }

    @Override
    public void vary(Program program, boolean other) {
        program.set("channels.signal.command", (other ? "/." : "") + fake.command());
    }

    @Override
    public void gatewayKilled() {
        eventually(() -> assertThat(fake.isSubscribed()).isFalse());
        killed.add(fake.handedOver().size() - 1);
    }

    @Override
    public void send(int chat, String text) {
        fake.from(chat).send(text);
        markers.noteMessageIn(chat);
    }

    @Override
    public void sendPicture(int chat, String caption, byte[] picture) {
        fake.from(chat).attach("photo.png", "image/png", picture).send(caption);
        markers.noteMessageIn(chat);
    }

    @Override
    public boolean isAllConfirmed() {
        return markers.isAllTaken(this);
    }

    @Override
    public List<String> lostAsDocumented(Predicate<String> isKept) {
        List<List<JsonNode>> processes = fake.handedOver();
        return IntStream.range(0, processes.size())
                .filter(killed::contains)
                .mapToObj(place -> processes.get(place).stream()
                        .flatMap(envelope ->
                                Labels.in(envelope.at("/dataMessage/message").asString()).stream())
                        .toList())
                .flatMap(labels -> lostAtTheEnd(labels, isKept).stream())
                .toList();
    }

    @Override
    public List<String> texts(int chat) {
        return fake.texts(FakeSignalCli.uuid(chat));
    }

    @Override
    public List<ShownFile> files(int chat) {
        return fake.messages(FakeSignalCli.uuid(chat)).stream()
                .flatMap(message -> message.file().stream())
                .map(ShownFile::of)
                .toList();
    }

    @Override
    public List<String> refusals() {
        return fake.refusals();
    }

    @Override
    public void close() throws IOException {
        fake.close();
    }
}

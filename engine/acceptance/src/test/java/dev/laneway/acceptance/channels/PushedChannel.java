package dev.laneway.acceptance.channels;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.Config;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.Inbox;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.channel.WebhookChannel;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import jakarta.inject.Inject;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;

/** The plugin for {@link PushingPlatform}. It keeps nothing itself, and takes no care of the engine's state. */
public final class PushedChannel implements InboxChannel, WebhookChannel {
    private final int port;
    private Inbox inbox;
    private Socket stream;
    private Thread reader;

    @Inject
    PushedChannel(@PluginConfig Config config) {
        port = config.getInt("text");
    }

    @Override
    public void start(ChannelContext context) throws IOException {
        inbox = context.inbox();
        Socket opened = connect("STREAM");
        stream = opened;
        reader = Thread.ofVirtual().start(() -> {
            try (opened;
                    BufferedReader lines = linesOf(opened)) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    String[] chatAndId = line.split(" ", 2);
                    inbox.put(chatAndId[0], chatAndId[1]);
                    write(opened, chatAndId[1]);
                }
            } catch (IOException | InterruptedException e) {
                context.report(new Health.Disconnected(e.toString()));
            }
        });
    }

    @Override
    public WebhookResponse handle(WebhookRequest request) throws IOException, InterruptedException {
        inbox.put("hook", request.text());
        return WebhookResponse.ok();
    }

    @Override
    public List<ChannelEvent> parse(InboxEvent event) throws IOException {
        return List.of(InboundMessage.direct(event.payload(), event.chat(), new Sender(event.chat(), ask("NAME")))
                .text(event.payload())
                .build());
    }

    @Override
    public SendResult send(OutboundMessage message) throws IOException {
        return new SendResult.Sent(ask(String.join(
                " ",
                "REPLY",
                message.inReplyTo().orElse("none"),
                message.idempotencyKey(),
                message.text().replace('\n', ' '))));
    }

    @Override
    public Duration idempotencyWindow() {
        return Duration.ofDays(1);
    }

    @Override
    public void stop() throws IOException, InterruptedException {
        if (reader != null && reader.isAlive()) {
            write(stream, "BYE");
            reader.join();
        }
    }

    private String ask(String question) throws IOException {
        try (Socket socket = connect(question)) {
            return linesOf(socket).readLine();
        }
    }

    private Socket connect(String firstLine) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        write(socket, firstLine);
        return socket;
    }

    static BufferedReader linesOf(Socket socket) throws IOException {
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    }

    static void write(Socket socket, String line) throws IOException {
        socket.getOutputStream().write((line + "\n").getBytes(UTF_8));
    }
}

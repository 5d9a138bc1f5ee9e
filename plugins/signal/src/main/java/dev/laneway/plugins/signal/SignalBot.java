package dev.laneway.plugins.signal;

import dev.laneway.jsonrpc.JsonRpcChild;
import dev.laneway.jsonrpc.JsonRpcException;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.BotChannel;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.PlatformException;
import dev.laneway.sdk.process.ChildCommand;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import tools.jackson.databind.JsonNode;

/** One signal-cli process, from a start to the next stop. When it is lost, the engine starts another. */
final class SignalBot implements BotChannel.Bot {
    /** Within the engine's limit for a call. */
    static final Duration CALL_LIMIT = Duration.ofSeconds(50);

    private final String account;
    private final JsonRpcChild cli;
    private final Intake intake;
    private final MessageReader reader;
    private final MessageWriter writer;

    private SignalBot(String account, JsonRpcChild cli, Intake intake, MessageReader reader) {
        this.account = account;
        this.cli = cli;
        this.intake = intake;
        this.reader = reader;
        writer = new MessageWriter(cli);
    }

    static SignalBot connect(SignalSettings settings, ChannelContext context, List<InboxEvent> unstored)
            throws IOException, InterruptedException {
        String account = settings.account();
        Arrivals arrivals = new Arrivals(account);
        JsonRpcChild cli = start(settings, arrivals::add);
        Intake intake = new Intake(cli, arrivals, unstored, context, settings.pingInterval());
        try {
            MessageReader reader = new MessageReader(cli, account, ownUuid(cli, account), context);
            cli.onLoss(reason -> context.report(new Health.Disconnected(reason)));
            intake.start();
            return new SignalBot(account, cli, intake, reader);
        } catch (IOException | InterruptedException | RuntimeException e) {
            cli.close();
            throw e;
        }
    }

    private static JsonRpcChild start(SignalSettings settings, BiConsumer<String, JsonNode> notifications)
            throws IOException {
        ChildCommand program = settings.program();
        try {
            program.executable();
        } catch (IOException missing) {
            throw new SetupException("Cannot run signal-cli: " + missing.getMessage() + ". " + SignalSettings.INSTALL);
        }
        return JsonRpcChild.start("signal-cli", program, notifications);
    }

    static boolean isUnregistered(JsonRpcChild cli) {
        return cli.errorTail().contains("is not registered");
    }

    @Override
    public String account() {
        return account;
    }

    @Override
    public MessageWriter writer() {
        return writer;
    }

    @Override
    public List<ChannelEvent> parse(InboxEvent event) {
        return reader.read(StoredEnvelope.of(event));
    }

    @Override
    public void ping() throws PlatformException, InterruptedException {
        try {
            cli.call("listDevices", Map.of(), CALL_LIMIT);
        } catch (IOException e) {
            throw new PlatformException(
                    "Signal", PlatformException.NOT_SENT, String.valueOf(e.getMessage()), Duration.ZERO);
        }
    }

    /** Returns once the process is gone, since the next one would wait for its lock on the account. */
    @Override
    public void disconnect() throws InterruptedException {
        intake.stop();
    }

    /** Empty if the server will not look it up now. The number serves as well, wherever signal-cli gives it. */
    private static String ownUuid(JsonRpcChild cli, String account) throws IOException, InterruptedException {
        try {
            return cli.call("getUserStatus", Map.of("recipient", List.of(account)), CALL_LIMIT)
                    .at("/0/uuid")
                    .asString("");
        } catch (JsonRpcException refused) {
            return "";
        } catch (IOException lost) {
            cli.close();
            if (isUnregistered(cli)) {
                throw new SetupException(
                        "signal-cli does not have channels.signal.account. " + SignalSettings.REGISTER);
            }
            throw new IOException(lost.getMessage() + " " + cli.errorTail(), lost);
        }
    }
}

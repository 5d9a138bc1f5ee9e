package dev.laneway.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Button;
import dev.laneway.sdk.channel.ButtonChannel;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.EditingChannel;
import dev.laneway.sdk.channel.FileSendingChannel;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.ReceiptChannel;
import dev.laneway.sdk.channel.ReceiptChannel.Receipt;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.channel.TypingChannel;
import dev.laneway.sdk.channel.WebhookChannel;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import dev.laneway.testkit.RichPlatform.Post;
import dev.laneway.testkit.RichPlatform.Shown;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;

/** A channel with every capability, which is sound apart from the flaws that it is given. */
final class RichChannel
        implements InboxChannel,
                WebhookChannel,
                FileSendingChannel,
                ButtonChannel,
                EditingChannel,
                TypingChannel,
                ReceiptChannel {
    private static final int MAX_FILE_BYTES = 1000;
    private static final SendResult REFUSED = new SendResult.Refused("the platform said no");

    private final RichPlatform platform;
    private final Set<Flaw> flaws;
    private final String instance = UUID.randomUUID().toString();
    private final Set<String> marked = ConcurrentHashMap.newKeySet();
    private final Deque<InboxEvent> gathered = new ConcurrentLinkedDeque<>();
    private volatile ChannelContext context;

    RichChannel(RichPlatform platform, Set<Flaw> flaws) {
        this.platform = platform;
        this.flaws = flaws;
    }

    @Override
    public void start(ChannelContext context) {
        this.context = context;
    }

    @Override
    public void stop() {}

    @Override
    public WebhookResponse handle(WebhookRequest request) throws Exception {
        String body = request.text();
        if (has(Flaw.STORES_BEFORE_CHECKING)) {
            context.inbox().put("any", body);
        }
        if (!isProven(request)) {
            return WebhookResponse.text(401, "");
        }
        Optional<Post> post = Post.read(body);
        if (post.isEmpty() && !has(Flaw.THROWS_ON_A_BAD_BODY)) {
            return WebhookResponse.text(400, "");
        }
        try {
            store(post.orElseThrow(), body);
        } catch (IOException failure) {
            if (!has(Flaw.CONFIRMS_A_FAILED_PUT) && !has(Flaw.HIDES_A_FAILED_PUT)) {
                throw failure;
            }
        }
        return WebhookResponse.ok();
    }

    @Override
    public List<ChannelEvent> parse(InboxEvent event) throws IOException {
        Post post = Post.read(event.payload()).orElseThrow();
        return List.of(
                switch (post.kind()) {
                    case "edit" ->
                        new ChannelEvent.Edited(
                                message(post, has(Flaw.GIVES_AN_EDIT_A_NEW_ID) ? post.id() : post.reference()));
                    case "deletion" ->
                        new ChannelEvent.Deleted(
                                Route.DEFAULT_ACCOUNT,
                                post.chat(),
                                has(Flaw.GIVES_A_DELETION_A_NEW_ID) ? post.id() : post.reference());
                    case "failure" ->
                        new ChannelEvent.SendFailed(
                                Route.of("test", post.chat()),
                                has(Flaw.REPORTS_THE_LATEST_SEND)
                                        ? platform.shown.getLast().key()
                                        : post.reference(),
                                "gone");
                    default -> message(post, id(post));
                });
    }

    @Override
    public SendResult send(OutboundMessage message) {
        if (!platform.takes(message.text())) {
            return REFUSED;
        }
        platform.shown.add(shown(message));
        return new SendResult.Sent(String.valueOf(platform.shown.size() - 1));
    }

    @Override
    public SendResult edit(String messageId, OutboundMessage message) {
        int index = has(Flaw.EDITS_THE_LATEST) ? platform.shown.size() - 1 : Integer.parseInt(messageId);
        if (!platform.takes(message.text())) {
            return has(Flaw.IGNORES_A_REFUSED_EDIT) ? new SendResult.Sent(messageId) : REFUSED;
        }
        Shown before = platform.shown.set(index, shown(message));
        return has(Flaw.REFUSES_AN_EMPTY_EDIT) && before.text().equals(message.text())
                ? REFUSED
                : new SendResult.Sent(messageId);
    }

    @Override
    public SendResult sendFile(OutboundFile outbound) throws IOException {
        if (platform.refusing || outbound.size() > MAX_FILE_BYTES) {
            return has(Flaw.IGNORES_A_REFUSED_FILE) ? new SendResult.Sent("") : REFUSED;
        }
        byte[] bytes = outbound.file().bytes();
        platform.shownFiles.add(Attachment.of(
                "", "", has(Flaw.SENDS_FILES_AS_TEXT) ? new String(bytes, UTF_8).getBytes(UTF_8) : bytes));
        return new SendResult.Sent("");
    }

    @Override
    public void typing(Route route) {
        platform.typing = !has(Flaw.NEVER_TYPES);
        if (has(Flaw.TYPES_WITH_A_MESSAGE)) {
            send(OutboundMessage.builder(route, "Typing", "key").build());
        }
    }

    @Override
    public void mark(Route route, String messageId, Receipt receipt) {
        List<String> marks = platform.marks.computeIfAbsent(messageId, id -> new CopyOnWriteArrayList<>());
        boolean isNew = marked.add(messageId);
        if (!has(Flaw.ADDS_UP_MARKS) && !(isNew && has(Flaw.REMOVES_ONLY_ITS_OWN_MARKS))) {
            marks.clear();
        }
        if (receipt != Receipt.NONE) {
            marks.add(receipt.name());
        }
    }

    @Override
    public int maxTextLength() {
        return RichPlatform.MAX_LENGTH;
    }

    @Override
    public int formattedLength(String markdown) {
        if (has(Flaw.THROWS_ON_CUT_MARKUP) && markdown.endsWith("](")) {
            throw new IllegalArgumentException("unclosed link");
        }
        return (has(Flaw.COUNTS_BEFORE_ESCAPING) ? markdown : RichPlatform.escaped(markdown)).length();
    }

    @Override
    public long maxFileBytes() {
        return MAX_FILE_BYTES + (has(Flaw.OVERSTATES_ITS_FILE_LIMIT) ? 1L : 0L);
    }

    @Override
    public int maxButtons() {
        return 3;
    }

    @Override
    public Duration editInterval(Route route) {
        return Duration.ofSeconds(has(Flaw.HAS_A_NEGATIVE_EDIT_INTERVAL) ? -1 : 1);
    }

    @Override
    public Duration typingInterval() {
        return Duration.ofSeconds(has(Flaw.HAS_NO_TYPING_INTERVAL) ? 0 : 5);
    }

    private boolean has(Flaw flaw) {
        return flaws.contains(flaw);
    }

    private boolean isProven(WebhookRequest request) {
        if (request.header("Signature").isEmpty()) {
            return has(Flaw.TAKES_A_MISSING_PROOF);
        }
        String covered = has(Flaw.CHECKS_A_TIDIED_BODY) ? request.text().strip() : request.text();
        return has(Flaw.TAKES_ANY_PROOF)
                || request.hasSecret("Signature", RichPlatform.signature(RichPlatform.SECRET, covered));
    }

    private void store(Post post, String body) throws IOException, InterruptedException {
        boolean standsAlone = has(Flaw.PUTS_EACH_IN_ITS_OWN_LINE) || has(Flaw.LETS_EDITS_PASS);
        InboxEvent event = new InboxEvent(standsAlone ? post.id() : post.chat(), body);
        if (has(Flaw.FETCHES_BEFORE_CONFIRMING)) {
            platform.download(post.reference()).close();
        }
        if (has(Flaw.BYPASSES_THE_INBOX)) {
            context.handle(parse(event).getFirst());
        } else if (has(Flaw.CONFIRMS_AT_ONCE)) {
            Thread.startVirtualThread(new FutureTask<>(() -> {
                context.inbox().put(List.of(event));
                return event;
            }));
        } else if (has(Flaw.PUTS_OUT_OF_ORDER)) {
            gathered.push(event);
            context.inbox().put(gathered.size() == 5 ? List.copyOf(gathered) : List.of());
        } else {
            context.inbox().put(List.of(event));
        }
    }

    private String id(Post post) {
        if (has(Flaw.PARSES_UNDER_RANDOM_IDS)) {
            return UUID.randomUUID().toString();
        }
        if (has(Flaw.GIVES_PRESSES_ONE_ID) && post.kind().equals("press")) {
            return post.reference();
        }
        return has(Flaw.PARSES_UNDER_ITS_OWN_IDS) ? instance + post.id() : post.id();
    }

    private InboundMessage message(Post post, String id) throws IOException {
        boolean byBot = has(Flaw.TAKES_THE_BOT_FOR_THE_PRESSER) && post.kind().equals("press");
        Sender sender =
                Sender.of(byBot ? "bot" : has(Flaw.TAKES_THE_GROUP_FOR_THE_SENDER) ? post.chat() : post.sender());
        InboundMessage.Builder message = post.chat().equals(RichPlatform.GROUP)
                ? InboundMessage.group(
                        id,
                        post.chat(),
                        sender,
                        has(Flaw.IS_ALWAYS_ADDRESSED) || post.text().startsWith("@bot "))
                : InboundMessage.direct(id, post.chat(), sender);
        message.text(has(Flaw.KEEPS_THE_MENTION) ? post.text() : post.text().replaceFirst("^@bot ", ""));
        if (post.kind().equals("quote") && !has(Flaw.DROPS_THE_QUOTE)) {
            message.quote(post.sender(), post.reference());
        }
        if (post.kind().equals("forward") && !has(Flaw.HIDES_FORWARDING)) {
            message.forwardedFrom(post.reference());
        }
        if (post.kind().equals("file") && !has(Flaw.DROPS_UNREADABLE_FILES)) {
            Attachment upload = platform.uploads.get(post.reference());
            message.file(upload.name(), upload.mediaType(), 0, content(post.reference()));
        }
        return message.build();
    }

    private Attachment.Content content(String fileId) throws IOException {
        if (has(Flaw.OPENS_A_FILE_ONCE) || has(Flaw.FETCHES_WHILE_PARSING)) {
            InputStream opened = platform.download(fileId);
            return () -> opened;
        }
        return () -> platform.download(fileId);
    }

    private Shown shown(OutboundMessage message) {
        List<Button> buttons = new ArrayList<>(message.buttons());
        if (has(Flaw.SORTS_BUTTONS)) {
            buttons.sort(Comparator.comparing(Button::label));
        }
        String chat = has(Flaw.ANSWERS_IN_PRIVATE)
                ? RichPlatform.DIRECT
                : message.route().chat();
        return new Shown(chat, message.text(), message.idempotencyKey(), buttons);
    }
}

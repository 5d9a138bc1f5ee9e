package dev.laneway.testkit;

import static dev.laneway.testkit.RichPlatform.DIRECT;
import static dev.laneway.testkit.RichPlatform.GROUP;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.Button;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.channel.WebhookChannel;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CapabilityContractsTest {
    @Nested
    class AChannelWithEveryCapabilityPasses extends RichSuite {}

    @Nested
    class AWebhookWithoutAnInboxPasses extends WebhookSuite {
        @Override
        protected ChannelAdapter createChannel() {
            RichChannel rich = new RichChannel(platform, Set.of());
            return new WebhookChannel() {
                private volatile ChannelContext context;

                @Override
                public void start(ChannelContext context) {
                    this.context = context;
                }

                @Override
                public WebhookResponse handle(WebhookRequest request) throws Exception {
                    if (!request.hasSecret("Signature", RichPlatform.signature(RichPlatform.SECRET, request.text()))
                            || RichPlatform.Post.read(request.text()).isEmpty()) {
                        return WebhookResponse.text(400, "");
                    }
                    Admission admission = context.handle(
                            rich.parse(new InboxEvent("", request.text())).getFirst());
                    return WebhookResponse.text(admission instanceof Admission.TryLater ? 503 : 202, "");
                }

                @Override
                public SendResult send(OutboundMessage message) {
                    return rich.send(message);
                }

                @Override
                public int maxTextLength() {
                    return rich.maxTextLength();
                }

                @Override
                public void stop() {}
            };
        }
    }

    @ParameterizedTest
    @EnumSource
    void eachFlawBreaksItsRule(Flaw flaw) {
        RichSuite suite = new RichSuite() {
            @Override
            protected ChannelAdapter createChannel() {
                return new RichChannel(platform, Set.of(flaw));
            }

            @Override
            protected Duration patience() {
                return flaw.isSilent ? Breaches.SHORT_PATIENCE : super.patience();
            }

            @Override
            protected Duration quietPeriod() {
                return Breaches.SHORT_PATIENCE;
            }
        };
        Breaches.assertBreaks(flaw.rule, suite, flaw.detail);
    }

    @Test
    void aSuiteSaysWhatItNeeds() {
        assertThatThrownBy(new EditingChannelContract() {}::edit2_anEditThatChangesNothingCountsAsSent)
                .hasMessageEndingWith("must extend ChannelAdapterContract");
        class NotEditing extends ChannelAdapterContractTest.ToySuite implements EditingChannelContract {
            NotEditing() {
                super(new ToyChannel.Platform(true), ToyChannel::new);
            }
        }
        Breaches.assertBreaks(Rule.EDIT_2, new NotEditing(), "does not implement EditingChannel");
    }

    abstract static class WebhookSuite extends ChannelAdapterContract implements WebhookChannelContract {
        final RichPlatform platform = new RichPlatform();

        @Override
        protected void userWrites(String text) throws Exception {
            callWebhook(webhookBody(text));
        }

        @Override
        protected List<String> userSees() {
            return platform.texts(DIRECT);
        }

        @Override
        protected boolean platformRedelivers() {
            return true;
        }

        @Override
        protected void platformRefusesSends() {
            platform.refusing = true;
        }

        @Override
        public String webhookBody(String text) {
            return platform.post("text", DIRECT, DIRECT, "", text);
        }

        @Override
        public WebhookRequest.Builder signed(String body) {
            return WebhookRequest.builder("POST")
                    .header("Signature", RichPlatform.signature(RichPlatform.SECRET, body));
        }

        @Override
        public WebhookRequest.Builder forged(String body) {
            return WebhookRequest.builder("POST").header("Signature", RichPlatform.signature("guess", body));
        }
    }

    abstract static class RichSuite extends WebhookSuite
            implements InboxChannelContract,
                    FileSendingChannelContract,
                    ButtonChannelContract,
                    EditingChannelContract,
                    TypingChannelContract,
                    ReceiptChannelContract,
                    GroupContract,
                    AttachmentContract,
                    QuoteContract,
                    ForwardContract,
                    InboundEditContract,
                    DeletionContract,
                    LateFailureContract,
                    FormattedLengthContract {
        @Override
        protected ChannelAdapter createChannel() {
            return new RichChannel(platform, Set.of());
        }

        @Override
        public List<Attachment> userSeesFiles() {
            return platform.shownFiles;
        }

        @Override
        public List<String> userSeesButtons() {
            return platform.shown.getLast().buttons().stream()
                    .map(Button::label)
                    .toList();
        }

        @Override
        public void userPresses(String label) throws Exception {
            RichPlatform.Shown question = platform.shown.getLast();
            user(
                    "press",
                    question.key(),
                    question.buttons().get(userSeesButtons().indexOf(label)).command());
        }

        @Override
        public boolean userSeesTyping() {
            return platform.typing;
        }

        @Override
        public List<String> marksOn(String messageId) {
            return platform.marks.getOrDefault(messageId, List.of());
        }

        @Override
        public void writesInGroup(boolean byUser, boolean mentionsBot, String text) throws Exception {
            callWebhook(platform.post("text", GROUP, byUser ? DIRECT : "ben", "", mentionsBot ? "@bot " + text : text));
        }

        @Override
        public List<String> groupSees() {
            return platform.texts(GROUP);
        }

        @Override
        public void userSendsFile(String caption, Attachment file) throws Exception {
            platform.uploads.put(caption, file);
            user("file", caption, caption);
        }

        @Override
        public int downloads() {
            return platform.downloads.get();
        }

        @Override
        public void userQuotes(String quoted, String text) throws Exception {
            user("quote", quoted, text);
        }

        @Override
        public void userForwards(String text) throws Exception {
            user("forward", "ben", text);
        }

        @Override
        public void userEdits(String text, String newText) throws Exception {
            user("edit", platform.idOf(text), newText);
        }

        @Override
        public void userDeletes(String text) throws Exception {
            user("deletion", platform.idOf(text), "");
        }

        @Override
        public void platformGivesUp(String text) throws Exception {
            user("failure", platform.shown.get(userSees().indexOf(text)).key(), "");
        }

        private void user(String kind, String reference, String text) throws Exception {
            callWebhook(platform.post(kind, DIRECT, DIRECT, reference, text));
        }
    }
}

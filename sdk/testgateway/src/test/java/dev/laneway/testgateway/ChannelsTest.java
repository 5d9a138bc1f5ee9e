package dev.laneway.testgateway;

import static dev.laneway.testgateway.HookChannel.ID;
import static dev.laneway.testgateway.HookChannel.post;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ChannelsTest {
    @Test
    void aWebhookIsConfirmedWhileItsEventWaitsAndTheEventOutlastsARestart() {
        AtomicBoolean isSlow = new AtomicBoolean(true);
        HookChannel channel = new HookChannel() {
            @Override
            public List<ChannelEvent> parse(InboxEvent event) throws Exception {
                return isSlow.get() ? Misbehaviour.BLOCKS.act() : super.parse(event);
            }
        };
        try (TestGateway gateway = channel.startIn(Plugins.echoing())) {
            assertThat(gateway.webhook(ID, post("ana hello")).status()).isEqualTo(200);
            isSlow.set(false);
            gateway.restart();
            assertThat(channel.shown).containsExactly("echo hello");
            assertThat(gateway.setAside()).isEmpty();
        }
    }

    @Test
    void aRequestThatIsTooLargeOrForNoWebhookStoresNothing() {
        try (TestGateway gateway = new HookChannel().startIn(Plugins.echoing())) {
            assertThat(gateway.webhook(ID, post("ana " + "a".repeat(1 << 20))).status())
                    .isEqualTo(413);
            assertThat(gateway.webhook(TestGateway.CHANNEL, post("ana hello")).status())
                    .isEqualTo(404);
            assertThat(gateway.replies()).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFaultyHandlerHarmsOnlyItsOwnRequest(Misbehaviour fault) {
        HookChannel channel = new HookChannel() {
            @Override
            public WebhookResponse handle(WebhookRequest request) throws Exception {
                return request.text().equals("bad") ? fault.act() : super.handle(request);
            }
        };
        try (TestGateway gateway = channel.startIn(Plugins.echoing())) {
            Future<WebhookResponse> bad = gateway.beginWebhook(ID, post("bad"));
            gateway.webhook(ID, post("ana good"));
            assertThat(channel.shown).containsExactly("echo good");

            gateway.advance(channel.webhookTimeLimit());
            assertThat(bad.resultNow().status()).isEqualTo(fault.blocks() ? 504 : 500);
            assertThat(bad.resultNow().body()).doesNotContain(Misbehaviour.SECRET);
        }
    }

    @ParameterizedTest
    @EnumSource
    void anEventThatCannotBeParsedIsSetAsideAndBlocksNoOther(Misbehaviour fault) {
        HookChannel channel = new HookChannel() {
            @Override
            public List<ChannelEvent> parse(InboxEvent event) throws Exception {
                return event.payload().equals("bad") ? fault.act() : super.parse(event);
            }
        };
        try (TestGateway gateway = channel.startIn(Plugins.echoing())) {
            Stream.of("ana bad", "ana next", "ben other").forEach(body -> gateway.webhook(ID, post(body)));
            assertThat(channel.shown).contains("echo other");

            gateway.advance(fault.blocks() ? ChannelAdapter.TIME_LIMIT : Duration.ZERO);
            assertThat(channel.shown).containsExactlyInAnyOrder("echo other", "echo next");
            assertThat(gateway.setAside()).hasSize(1);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFaultySendOfAFileHoldsUpNoOtherChatAndNotItsOwnForEver(Misbehaviour fault) {
        HookChannel channel = new HookChannel() {
            @Override
            public SendResult sendFile(OutboundFile file) {
                return fault.act();
            }
        };
        try (TestGateway gateway = channel.startIn(TestGateway.builder())) {
            gateway.webhook(ID, post("ana draw"));
            gateway.agent().sendFile(Attachment.of("a.txt", "text/plain", "a".getBytes(UTF_8)));
            gateway.agent().answer("after the file");
            gateway.webhook(ID, post("ben hello"));
            gateway.agent().answer("other chat");
            assertThat(channel.shown).contains("other chat");

            gateway.advance(Duration.ofHours(1));
            assertThat(channel.shown).contains("after the file").noneMatch(text -> text.contains(Misbehaviour.SECRET));
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "RETURNS_NULL")
    void aFaultyMeasureHarmsOnlyItsOwnReply(Misbehaviour fault) {
        HookChannel channel = new HookChannel() {
            @Override
            public int formattedLength(String markdown) {
                return markdown.contains("bad") ? fault.<Integer>act() : markdown.length();
            }
        };
        try (TestGateway gateway = channel.startIn(Plugins.echoing())) {
            Stream.of("ana bad", "ben other").forEach(body -> gateway.webhook(ID, post(body)));
            assertThat(channel.shown).contains("echo other");

            gateway.webhook(ID, post("ana next"));
            gateway.advance(Duration.ofHours(1));
            assertThat(channel.shown).contains("echo next");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aChannelWhoseLimitsCannotBeReadIsUnhealthyAndHarmsNoOther(Misbehaviour fault) {
        List<HookChannel> channels = List.of(
                new HookChannel() {
                    @Override
                    public int maxButtons() {
                        return fault.<Integer>act();
                    }
                },
                new HookChannel() {
                    @Override
                    public long maxFileBytes() {
                        return fault.<Long>act();
                    }
                },
                new HookChannel() {
                    @Override
                    public int maxBodyBytes() {
                        return fault.<Integer>act();
                    }
                },
                new HookChannel() {
                    @Override
                    public Duration webhookTimeLimit() {
                        return fault.act();
                    }
                });
        for (HookChannel channel : channels) {
            try (TestGateway gateway = channel.startIn(Plugins.echoing())) {
                gateway.send("hello");
                Future<WebhookResponse> response = gateway.beginWebhook(ID, post("ana hello"));
                gateway.advance(ChannelAdapter.TIME_LIMIT);

                assertThat(gateway.sent()).extracting(OutboundMessage::text).containsExactly("echo hello");
                assertThat(gateway.health(ID)).get().isNotInstanceOf(Health.Healthy.class);
                assertThat(response.resultNow().status()).isEqualTo(503);
            }
        }
    }
}

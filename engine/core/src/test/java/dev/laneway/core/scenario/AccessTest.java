package dev.laneway.core.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.core.session.SessionView;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.InboundMessage;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AccessTest extends Scenario {
    private static final Pattern CODE = Pattern.compile("approve (\\w+)");

    private String lastCode() {
        Matcher code = CODE.matcher(lastReply());
        assertThat(code.find()).isTrue();
        return code.group(1);
    }

    @Test
    void byDefaultNobodyIsLetInAndNothingOfTheirsIsRead() {
        startClosed("{}");
        Attachment trap = Attachment.of("x", "image/png", () -> {
            throw new AssertionError("fetched for a stranger");
        });
        assertThat(receive(direct("stranger", "hello").attachment(trap))).isInstanceOf(Admission.Ignored.class);
        sendAs("stranger", "/status");
        sendInGroup("stranger", "hello");
        assertThat(turns()).isEmpty();
        assertThat(replies()).singleElement().asString().contains("laneway pair approve");
        assertThat(laneway.sessions("", 10)).isEmpty();
    }

    @Test
    void anApprovedCodeLetsItsOwnerInUntilItIsRevoked() {
        startClosed("{}");
        sendAs("stranger", "hello");
        String code = lastCode();
        crash();
        assertThat(laneway.pairing().approve(" " + code.toLowerCase(Locale.ROOT)))
                .isPresent();
        assertThat(laneway.pairing().approve(code)).isEmpty();
        sendAs("stranger", "a");
        assertThat(laneway.pairing().revoke("chat", "stranger")).isTrue();
        sendAs("stranger", "b");
        drain();
        assertThat(turns()).containsExactly("a");
    }

    @Test
    void aCodeLastsAnHour() {
        startClosed("{}");
        IntStream.range(0, 10).forEach(i -> sendAs("stranger" + i, "hello"));
        assertThat(replies()).hasSize(10);
        String code = lastCode();
        pass(Duration.ofHours(1).minusMillis(1));
        assertThat(laneway.pairing().pending()).hasSize(10);
        pass(1);
        assertThat(laneway.pairing().approve(code)).isEmpty();
        sendAs("stranger9", "hello");
        assertThat(laneway.pairing().pending()).hasSize(1);
    }

    @Test
    void aGroupIsOpenToTheChannelsPeopleOnlyOnceItIsListedAndOnlyWhenAddressed() {
        startClosed("{ channels: { chat: { allowFrom: [4711], groups: { room: {} } } } }");
        receive(InboundMessage.group("1", "elsewhere", Sender.of("4711"), true).text("closed group"));
        receive(InboundMessage.group("2", "room", Sender.of("4711"), false).text("not addressed"));
        sendInGroup("stranger", "not let in");
        sendInGroup("4711", "a");
        receive(InboundMessage.group("3", "renamed", Sender.of("4711"), true)
                .groupAlias("room")
                .text("b"));
        assertThat(turns()).containsExactly("a", "b");
        assertThat(replies()).isEmpty();
    }

    @Test
    void aGroupsOwnListReplacesTheChannelsAndOpensNoDirectChat() {
        startClosed("{ channels: { chat: { allowFrom: ['one'], groups: { room: { allowFrom: ['two'] } } } } }");
        sendInGroup("one", "no");
        sendInGroup("two", "a");
        sendAs("two", "no");
        assertThat(turns()).containsExactly("a");
    }

    @Test
    void laterPartsOfAnAlbumJoinTheAddressedOneAndOtherAlbumsAreNotFetched() {
        start();
        Sender sender = Sender.of("one");
        Attachment photo = Attachment.of("p", "image/png", new byte[1]);
        receive(InboundMessage.group("1", "room", sender, true)
                .text("look")
                .album("x")
                .attachment(photo));
        receive(InboundMessage.group("2", "room", sender, false).album("x").attachment(photo));
        receive(InboundMessage.group("3", "room", sender, false)
                .album("y")
                .attachment(Attachment.of("p", "image/png", () -> {
                    throw new AssertionError("fetched though nobody asked the bot");
                })));
        pass(1000);
        assertThat(run().turn.messages())
                .singleElement()
                .satisfies(message -> assertThat(message.attachments()).hasSize(2));
    }

    @Test
    void noTwoChatsShareASessionWhateverTheirIdsHold() {
        start();
        receive(direct("x:thread:1", "a"));
        receive(direct("x", "b").thread("1"));
        sendAs("x", "c");
        assertThat(laneway.busySessions("", 10))
                .extracting(SessionView::key)
                .containsExactly(
                        "agent:main:chat:default:direct:x%3Athread%3A1",
                        "agent:main:chat:default:direct:x:thread:1", "agent:main:chat:default:direct:x");
    }
}

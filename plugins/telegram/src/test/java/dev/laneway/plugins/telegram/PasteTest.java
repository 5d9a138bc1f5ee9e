package dev.laneway.plugins.telegram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.telegram.fake.Post;
import dev.laneway.sdk.channel.InboundMessage;
import java.util.List;
import org.junit.jupiter.api.Test;

class PasteTest extends TelegramFixture {
    private static final String LONG = "x".repeat(2100);

    @Test
    void thePartsShareAnAlbumThatEndsWithTheFirstShortOne() throws Exception {
        at(100).replyToBot(3, "Show me.")
                .paste("@laneway_bot " + LONG + "\n" + "y".repeat(4000) + "\n/new " + "z".repeat(200));
        at(100).send("chatter");

        assertThat(albums()).containsExactly("text-1", "text-1", "text-1", "");
        assertThat(engine.accepted()).map(InboundMessage::isAddressed).containsExactly(true, false, false, false);
        assertThat(engine.accepted())
                .filteredOn(part -> part.quote().isPresent())
                .hasSize(1);
    }

    @Test
    void otherPeopleTopicsAndForwardsAreNoParts() throws Exception {
        at(100).send(LONG);
        telegram.group(FORUM, 8).with("date", 100).send("somebody else");
        at(100).topic(55).send("another topic");
        at(100).forwardedFrom("Author").send(LONG);
        at(101).send("the rest");

        assertThat(albums()).containsExactly("text-1", "", "", "", "text-1");
    }

    @Test
    void whatFollowsAfterAPauseIsNoPart() throws Exception {
        at(100).send(LONG);
        at(103).send("chatter");

        assertThat(albums()).containsExactly("text-1", "");
    }

    @Test
    void partsThatArePolledAgainKeepTheirAlbum() throws Exception {
        at(100).send(LONG);
        receiveOne();
        engine.inbox().failPuts(true);
        at(100).send(LONG);
        at(100).send("the rest");
        int before = engine.inbox().puts();
        engine.awaitUntil("more polls", context -> context.inbox().puts() > before + 2);
        engine.inbox().failPuts(false);

        assertThat(receiveAll()).map(part -> part.album().orElse("")).containsExactly("text-1", "text-1", "text-1");
    }

    private Post at(int second) {
        return telegram.group(FORUM, USER).with("date", second);
    }

    private List<String> albums() throws Exception {
        engine.start(channel);
        return receiveAll().stream().map(part -> part.album().orElse("")).toList();
    }
}

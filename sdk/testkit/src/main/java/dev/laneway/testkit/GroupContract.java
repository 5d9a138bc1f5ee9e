package dev.laneway.testkit;

import static dev.laneway.testkit.ChannelUnderTest.message;
import static dev.laneway.testkit.ChannelUnderTest.route;
import static dev.laneway.testkit.ChannelUnderTest.verifyStarted;
import static dev.laneway.testkit.Contract.require;
import static dev.laneway.testkit.Contract.uniqueWord;

import dev.laneway.sdk.channel.InboundMessage;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Adds the rules of {@link InboundMessage} for groups to a {@link ChannelAdapterContract}. */
public interface GroupContract {
    /**
     * Makes somebody write in a group that the bot is in, always the same one.
     *
     * @param byUser whether it is the user of the direct chat, or else a second person
     * @param mentionsBot whether a mention of the bot stands before the text
     */
    void writesInGroup(boolean byUser, boolean mentionsBot, String text) throws Exception;

    /** The bot's texts that the platform has shown in that group, in order. */
    List<String> groupSees() throws Exception;

    @Test
    default void group1_aGroupHasOneRouteAndEachMessageItsWriter() {
        verifyStarted(this, Rule.GROUP_1, tested -> {
            InboundMessage direct = tested.write(uniqueWord());
            InboundMessage users = mention(tested, true);
            InboundMessage others = mention(tested, false);
            require(!direct.isGroup(), "a direct message was built as a group's");
            require(users.isGroup() && others.isGroup(), "a group's message was built as a direct one");
            require(route(users).equals(route(others)), "one group had " + route(users) + " and " + route(others));
            require(!route(users).equals(route(direct)), "a group and a direct chat both had " + route(direct));
            require(
                    users.sender().id().equals(direct.sender().id()),
                    "the user was " + direct.sender() + ", and in the group " + users.sender());
            require(!users.sender().id().equals(others.sender().id()), "two people were both " + users.sender());
        });
    }

    @Test
    default void group2_onlyAMentionIsAddressed() {
        verifyStarted(this, Rule.GROUP_2, tested -> {
            String chatter = uniqueWord();
            writesInGroup(false, false, chatter);
            require(mention(tested, true).isAddressed(), "a mention was not addressed");
            require(
                    tested.context().accepted().stream()
                            .noneMatch(message -> message.text().contains(chatter) && message.isAddressed()),
                    "a message without a mention was addressed");
        });
    }

    @Test
    default void group3_aReplyIsShownInTheGroup() {
        verifyStarted(this, Rule.GROUP_3, tested -> {
            String text = uniqueWord();
            tested.requireSent(message(mention(tested, true), text).build());
            require(tested.eventually(() -> ChannelUnderTest.shows(groupSees(), text)), "the group did not see it");
            require(!ChannelUnderTest.shows(tested.suite().userSees(), text), "it was shown in the direct chat");
        });
    }

    private InboundMessage mention(ChannelUnderTest tested, boolean byUser) throws Exception {
        String text = uniqueWord();
        writesInGroup(byUser, true, text);
        return tested.awaitAccepted(text);
    }
}

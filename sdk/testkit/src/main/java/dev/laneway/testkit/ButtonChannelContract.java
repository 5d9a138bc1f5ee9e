package dev.laneway.testkit;

import static dev.laneway.testkit.ChannelUnderTest.message;
import static dev.laneway.testkit.ChannelUnderTest.route;
import static dev.laneway.testkit.ChannelUnderTest.verifyStarted;
import static dev.laneway.testkit.Contract.require;
import static dev.laneway.testkit.Contract.uniqueWord;

import dev.laneway.sdk.channel.Button;
import dev.laneway.sdk.channel.ButtonChannel;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.question.Question;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Adds the rules of {@link ButtonChannel} to a {@link ChannelAdapterContract}. */
public interface ButtonChannelContract {
    /** The labels of the buttons under the bot's latest message to the user, in order. */
    List<String> userSeesButtons() throws Exception;

    /** Makes the user press one of those buttons. */
    void userPresses(String label) throws Exception;

    @Test
    default void button1_eachButtonIsShownInOrder() {
        verifyStarted(this, Rule.BUTTON_1, tested -> ask(tested, tested.write(uniqueWord())));
    }

    @Test
    default void button2_eachPressArrivesAsAMessage() {
        verifyStarted(this, Rule.BUTTON_2, tested -> {
            InboundMessage question = tested.write(uniqueWord());
            List<Button> buttons = ask(tested, question);
            List<String> texts = new ArrayList<>(List.of(question.text()));
            for (Button button : List.of(buttons.getLast(), buttons.getLast(), buttons.getFirst())) {
                userPresses(button.label());
                texts.add(button.command());
                tested.requireAccepted(texts);
                InboundMessage press = tested.context().accepted().getLast();
                require(route(press).equals(route(question)), "a press came on " + route(press));
                require(press.sender().id().equals(question.sender().id()), "a press came from " + press.sender());
                require(press.isAddressed(), "a press was not addressed");
            }
        });
    }

    /** Sends as many buttons as the channel takes, with the longest labels and commands, and waits until they show. */
    private List<Button> ask(ChannelUnderTest tested, InboundMessage question) throws Exception {
        int limit = tested.as(ButtonChannel.class).maxButtons();
        require(limit > 0, "maxButtons() is " + limit);
        List<Button> buttons = IntStream.range(0, Math.min(limit, Question.MAX_CHOICES))
                .mapToObj(index -> new Button(
                        (9 - index) + " <&> *naïve* 語 text",
                        "/choose " + uniqueWord().substring(0, 30) + " " + index))
                .toList();
        tested.requireSent(message(question, uniqueWord()).buttons(buttons).build());
        List<String> labels = buttons.stream().map(Button::label).toList();
        boolean shown = tested.eventually(() -> userSeesButtons().equals(labels));
        require(shown, "the buttons were " + labels + ", and the user saw " + userSeesButtons());
        return buttons;
    }
}

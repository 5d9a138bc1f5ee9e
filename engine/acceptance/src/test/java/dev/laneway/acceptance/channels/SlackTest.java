package dev.laneway.acceptance.channels;

import static dev.laneway.acceptance.rig.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.slack.fake.Answer;
import dev.laneway.plugins.slack.fake.FakeSlack;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SlackTest extends OnEveryPlatform<Slack> {
    private static final String NOTICE = "(?s)(?=.*this bot cannot read).*cannot be downloaded.*";

    private final FakeSlack slack = platform.fake();

    SlackTest() throws IOException {
        super(new Slack(new FakeSlack()));
    }

    @Override
    List<String> afterAKillInMidSend(String first, String second, String third) {
        return List.of(first, second, "(possible repeat)\n" + second, third);
    }

    @Test
    @Tag("e2e")
    void twoAccountsServeAStrangerAThreadALoginPageAndAButton() throws Exception {
        try (FakeSlack other = new FakeSlack("2")) {
            program.set("agents.defaults.runtime", "demo")
                    .set("runtimes.demo.stepMs", 0)
                    .set(platform.key("groups." + FakeSlack.TEAM), Map.of())
                    .set(platform.key("accounts.other.botToken"), FakeSlack.BOT_TOKEN + "2")
                    .set(platform.key("accounts.other.appToken"), FakeSlack.APP_TOKEN + "2")
                    .set(platform.key("accounts.other.apiUrl"), other.apiUrl());
            echo();
            assertThat(program.run("doctor", "--online")).contains("bot laneway in Acme: Slack accepts the token.");
            serve();

            other.direct("U9").send("hello");
            eventually(() ->
                    assertThat(other.texts("DU9")).singleElement().asString().contains("laneway pair approve"));

            String thread = slack.channel("U8").send("A topic");
            slack.channel(platform.user()).inThread(thread).mentionFirst().send("<@" + FakeSlack.BOT + "> why?");
            eventually(() -> assertThat(slack.texts(FakeSlack.CHANNEL)).isNotEmpty());
            assertThat(slack.posts(FakeSlack.CHANNEL))
                    .allMatch(post -> post.path("thread_ts").asString().equals(thread));

            platform.say("demo ask");
            eventually(() -> assertThat(platform.texts()).last().asString().contains("make all"));
            slack.press(platform.chat(), platform.user(), "Approve");
            eventually(() -> assertThat(platform.texts()).last().asString().contains("It was approved"));

            slack.on("download").answer(Answer.loginPage());
            platform.sendFile("Look.", "photo.png", "image/png");
            eventually(() -> assertThat(platform.texts()).anyMatch(text -> text.matches(NOTICE)));
            assertThat(other.refusals()).isEmpty();
        }
    }
}

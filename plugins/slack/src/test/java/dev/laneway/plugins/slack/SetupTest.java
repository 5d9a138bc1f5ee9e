package dev.laneway.plugins.slack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.plugins.slack.fake.FakeSlack;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.check.CheckResult;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SetupTest extends SlackFixture {
    @Test
    void tokensThatAreSwappedAreRefusedByName() {
        assertThatThrownBy(() -> new SlackChannel(config(slack.apiUrl(), FakeSlack.APP_TOKEN, FakeSlack.BOT_TOKEN)))
                .isInstanceOf(SetupException.class)
                .hasMessageStartingWith("channels.slack.botToken must be a token that begins with xoxb-.")
                .hasMessageNotContaining("secret");
        assertThatThrownBy(() -> new SlackChannel(config(slack.apiUrl(), FakeSlack.BOT_TOKEN, " ")))
                .hasMessageStartingWith("channels.slack.appToken is not set.");
    }

    @Test
    void aTokenThatSlackRefusesStopsTheStartAndFailsTheCheck() throws Exception {
        channel = new SlackChannel(config(slack.apiUrl() + "/", FakeSlack.BOT_TOKEN + "\n", "xapp-wrong"));

        assertThatThrownBy(() -> engine.start(channel))
                .isInstanceOf(SetupException.class)
                .hasMessageStartingWith("Slack does not accept channels.slack.appToken (invalid_auth).");
        assertThat(channel.checkOnline()).extracting(CheckResult::isPassed).containsExactly(true, false);
    }

    @Test
    void theCheckOpensNoSocket() throws Exception {
        assertThat(channel.checkOnline()).hasSize(2).allMatch(CheckResult::isPassed);
        assertThat(slack.sockets().opened()).isZero();
    }

    @Test
    void theCheckNamesMissingScopes() throws Exception {
        slack.grant("chat:write,app_mentions:read,im:history,mpim:history,channels:history,groups:history,users:read");

        assertThat(channel.checkOnline().getFirst().detail())
                .isEqualTo("It lacks the scopes files:read, files:write, reactions:write.");
    }

    @Test
    void theCheckSaysWhenSlackIsOutOfReach() throws Exception {
        slack.close();

        assertThat(channel.checkOnline())
                .isNotEmpty()
                .allMatch(result -> result.detail().startsWith("Cannot reach Slack"));
    }

    @Test
    void theManifestAsksForTheScopesThatAreChecked() throws Exception {
        String page = Files.readString(Path.of("../../docs/channels/slack.md"));
        int start = page.indexOf("```json\n") + 8;
        JsonNode manifest = JsonMapper.shared().readTree(page.substring(start, page.indexOf("```", start)));

        assertThat(manifest.at("/oauth_config/scopes/bot").valueStream().map(JsonNode::asString))
                .containsExactlyInAnyOrderElementsOf(SlackCheck.SCOPES);
    }

    @ParameterizedTest
    @CsvSource({
        "https://files.slack.com/a, true",
        "https://slack.com/a, true",
        "https://slack.com/api/auth.test, false",
        "https://acme.slack.com/a/../%61pi/auth.test, false",
        "http://files.slack.com/a, false",
        "https://files.slack.com:8443/a, false",
        "https://notslack.com/a, false",
        "https://files.slack.com.example/a, false",
        "https://files.slack.com@a.example/a, false"
    })
    void theTokenIsForSlacksOwnHosts(String address, boolean isSlacks) {
        SlackSettings settings = SlackSettings.from(config("https://slack.com/api", "xoxb-1", "xapp-1"));

        assertThat(settings.isSlacks(URI.create(address))).isEqualTo(isSlacks);
    }
}

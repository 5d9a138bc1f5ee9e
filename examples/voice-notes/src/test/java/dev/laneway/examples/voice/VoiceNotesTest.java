package dev.laneway.examples.voice;

import static dev.laneway.examples.voice.FakeTranscriber.voice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.filter.Filter;
import dev.laneway.sdk.filter.FilterResult;
import dev.laneway.sdk.filter.FilteredMessage;
import dev.laneway.testkit.Callers;
import dev.laneway.testkit.FilterContract;
import dev.laneway.testkit.PluginConfigs;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class VoiceNotesTest extends FilterContract {
    @AutoClose
    private final FakeTranscriber service = new FakeTranscriber();

    VoiceNotesTest() throws IOException {}

    @Override
    protected Filter createFilter() {
        return withKey(FakeTranscriber.KEY);
    }

    @Override
    protected List<FilteredMessage> specialMessages() {
        return List.of(message("", voice("hello")));
    }

    @Override
    protected Optional<FilteredMessage> endlessMessage() {
        return Optional.of(message("", voice(FakeTranscriber.ENDLESS)));
    }

    @Test
    void whatIsSaidFollowsTheCaptionAndOtherFilesStay() throws Exception {
        Attachment photo = Attachment.of("a.png", "image/png", new byte[1]);
        assertThat(createFilter().onMessage(message("Listen:", voice("Grüße"), photo, voice("and more"))))
                .isEqualTo(FilterResult.pass(message("Listen:\n\nVoice note: Grüße\n\nVoice note: and more", photo)));
    }

    @Test
    void silenceIsRefused() throws Exception {
        assertThat(createFilter().onMessage(message("", voice(" "))))
                .isEqualTo(FilterResult.refuse("No speech was found in that voice note."));
    }

    @Test
    void aFailureShowsNoKey() {
        assertThatThrownBy(() -> withKey("s3cret").onMessage(message("", voice("hello"))))
                .hasMessage("The transcription service answered 401");
        assertThatThrownBy(() -> withKey("s3\ncret"))
                .isInstanceOf(SetupException.class)
                .hasMessageNotContaining("cret")
                .hasNoCause();
    }

    private Filter withKey(String key) {
        return new VoiceNotes(
                PluginConfigs.of("plugins.voice-notes", Map.of("baseUrl", service.baseUrl(), "apiKey", key)));
    }

    private static FilteredMessage message(String text, Attachment... files) {
        return new FilteredMessage(Callers.user("user"), text, List.of(files));
    }
}

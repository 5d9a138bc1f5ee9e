package dev.laneway.plugins.llm.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.tool.ToolResult;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ToolResultsTest {
    @Test
    void aSecretIsTakenOutOfAResourceThatMayGoToTheChat() {
        // The blob is "a dummy".
        ToolResult result = ToolResults.read(Messages.read("""
                {"content": [
                  {"type": "resource", "resource": {"uri": "a://b/dummy.txt", "text": "the dummy"}},
                  {"type": "resource", "resource": {"uri": "a://b/", "mimeType": "text/plain", "blob": "YSBkdW1teQ=="}}
                ]}"""), text -> text.replace("dummy", "***"));

        assertThat(result.files()).extracting(Attachment::name).containsExactly("***.txt", "file-2.txt");
        assertThat(result.files())
                .extracting(Attachment::text)
                .containsExactly(Optional.of("the ***"), Optional.of("a ***"));
    }
}

package dev.laneway.core.internal.extension;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.core.config.Secrets;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.Utterance;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.runtime.RunResult;
import dev.laneway.sdk.tool.ToolResult;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Takes the {@link Secrets} out of each kind of thing that plugins hand to the engine. */
@Singleton
public final class Masking {
    private final Secrets secrets;

    @Inject
    Masking(Secrets secrets) {
        this.secrets = secrets;
    }

    public Secrets secrets() {
        return secrets;
    }

    public String of(String text) {
        return secrets.mask(text);
    }

    public ToolResult of(ToolResult result) {
        return new ToolResult(
                of(result.text()), result.files().stream().map(this::of).toList(), result.isError());
    }

    /** An answer is masked as it joins its draft, since a secret may begin there. */
    public RunResult of(RunResult result) {
        return result instanceof RunResult.Failed failed ? RunResult.failed(of(failed.reason())) : result;
    }

    /** Only text is looked into, since a mask would break any other format. */
    public Attachment of(Attachment file) {
        return secrets.longest() == 0
                ? file
                : Attachment.of(of(file.name()), file.mediaType(), () -> file.isText() ? masked(file) : file.open());
    }

    public Utterance of(Utterance said) {
        if (secrets.longest() == 0) {
            return said;
        }
        List<ReplyPart> parts = said.parts().stream()
                .map(part -> part instanceof ReplyPart.Text(String text) ? new ReplyPart.Text(of(text)) : part)
                .toList();
        return new Utterance(said.kind(), said.about(), parts, said.run(), said.part(), said.answers());
    }

    public Health of(Health health) {
        return switch (health) {
            case Health.Healthy healthy -> healthy;
            case Health.Degraded(String detail) -> new Health.Degraded(of(detail));
            case Health.Disconnected(String detail) -> new Health.Disconnected(of(detail));
            case Health.Failed(String detail) -> new Health.Failed(of(detail));
        };
    }

    /** A file that holds no secret keeps every byte. One that is too large stays so, and is refused by its reader. */
    private InputStream masked(Attachment file) throws IOException {
        try (InputStream content = file.open()) {
            byte[] bytes = content.readNBytes(Attachment.MAX_BYTES + 1);
            String text = bytes.length > Attachment.MAX_BYTES ? "" : new String(bytes, UTF_8);
            String masked = of(text);
            return new ByteArrayInputStream(masked.equals(text) ? bytes : masked.getBytes(UTF_8));
        }
    }
}

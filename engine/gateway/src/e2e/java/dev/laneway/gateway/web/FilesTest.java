package dev.laneway.gateway.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.options.FilePayload;
import dev.laneway.sdk.Attachment;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FilesTest extends PageTest {
    @BeforeEach
    void open() {
        openAsAdmin();
    }

    @Test
    void filesOfAnyTypeReachTheAgent() throws IOException {
        byte[] pdf = {'%', 'P', 'D', 'F', 0, -1};
        attach(
                new FilePayload("chart.png", "image/png", image()),
                new FilePayload("b.PDF", "application/octet-stream", pdf),
                new FilePayload("<b>notes.txt", "text/plain", new byte[] {'a'}),
                new FilePayload("mistake.txt", "text/plain", new byte[] {'a'}));
        button("Remove mistake.txt").click();
        assertThat(page.locator("#attachments li")).hasCount(3);
        assertThat(page.locator("#attachments img")).hasJSProperty("naturalWidth", 600);

        List<Attachment> files = start("look").turn.messages().getFirst().attachments();

        assertThat(message("look").locator(".file .clipped")).hasText(inOrder("chart.png", "b.PDF", "<b>notes.txt"));
        Assertions.assertThat(files)
                .extracting(Attachment::mediaType)
                .containsExactly("image/png", "application/pdf", "text/plain");
        Assertions.assertThat(files.get(0).bytes()).isEqualTo(image());
        Assertions.assertThat(files.get(1).bytes()).isEqualTo(pdf);
    }

    @Test
    void anEmptyOrOversizedFileIsRefusedBeforeItIsSent() throws IOException {
        attach(
                new FilePayload("nothing.png", "image/png", new byte[0]),
                new FilePayload("a.png", "image/png", image()));
        assertThat(page.locator("#file-problems")).hasText("nothing.png is empty, so it was not attached.");
        assertThat(page.locator("#attachments .clipped")).hasText(inOrder("a.png"));
        checkLooks("attachments");

        page.locator("#conversation").evaluate("""
                (place) => {
                  const dataTransfer = new DataTransfer();
                  dataTransfer.items.add(new File([new Uint8Array(20 * 1024 * 1024)], 'huge.pdf'));
                  place.dispatchEvent(new DragEvent('drop', { dataTransfer }));
                }""");

        assertThat(page.locator("#file-problems"))
                .containsText("huge.pdf was not attached: a message may carry 20 MiB");
        Assertions.assertThat(start("look").turn.messages().getFirst().attachments())
                .hasSize(1);
    }

    @Test
    void theAgentsImageIsShownAndAnyFileCanBeSavedAlsoAfterAReload() throws IOException {
        byte[] bytes = new byte[(1 << 20) + 3];
        new Random(1).nextBytes(bytes);
        PuppetAgent.Run run = start("hello");
        run.sendFile(Attachment.of("plan.svg", "image/svg+xml", bytes));
        run.sendFile(Attachment.of("chart.png", "image/png", image()));
        assertThat(page.getByAltText("chart.png")).hasJSProperty("naturalWidth", 600);
        run.answer("Sent.");
        assertThat(message("hello")).containsText("answered");
        checkLooks("files");
        page.reload();

        var download = page.waitForDownload(() -> button("Save plan.svg").click());

        Assertions.assertThat(download.suggestedFilename()).isEqualTo("plan.svg");
        Assertions.assertThat(download.path()).hasBinaryContent(bytes);
        assertThat(page.locator("#transcript img")).hasJSProperty("naturalWidth", 600);
    }

    private void attach(FilePayload... files) {
        page.locator("#files").setInputFiles(files);
    }

    private static byte[] image() throws IOException {
        BufferedImage image = new BufferedImage(600, 300, BufferedImage.TYPE_INT_RGB);
        for (int x = 0; x < 600; x++) {
            for (int y = 0; y < 300; y++) {
                image.setRGB(x, y, ((x / 3) << 16) | ((y / 2) << 8) | 200);
            }
        }
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(image, "png", png);
        return png.toByteArray();
    }
}

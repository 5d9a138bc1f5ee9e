package dev.laneway.core.internal.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laneway.sdk.Route;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShownPreviewTest {
    @Test
    void aFinishedPreviewKeepsNothingOfItsRunWhileItsReplyWaits() {
        List<WeakReference<?>> runs = new ArrayList<>();
        ShownPreview preview = previewOfARun(runs);

        preview.changed();
        preview.freeze();

        await().atMost(Duration.ofSeconds(30)).until(() -> {
            System.gc();
            return runs.getFirst().refersTo(null);
        });
        assertThat(preview.isStale()).isFalse();
    }

    private static ShownPreview previewOfARun(List<WeakReference<?>> runs) {
        StringBuilder run = new StringBuilder("All that it wrote");
        runs.add(new WeakReference<>(run));
        ShownPreview.Place place = new ShownPreview.Place(Route.of("chat", "ana"), Threading.NONE, 1, 0);
        return new ShownPreview(place, run::toString, () -> {});
    }
}
